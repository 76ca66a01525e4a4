import pytest

from characters.printing.eda.documents import character_document
from characters.printing.eda.options import EdaOptions
from characters.printing.press import pdf_queue


@pytest.fixture
def printed():
    """A Dossier's PDF. One worker serves all tests, and makes no PDF twice."""

    def print_sheet(dossier, **options):
        document = character_document(dossier, EdaOptions(**options), with_file=True)
        return pdf_queue.print(document.job).content

    return print_sheet


@pytest.fixture
def no_pango(tmp_path, monkeypatch):
    """New workers meet a WeasyPrint that does what the real one does without Pango."""
    (tmp_path / "weasyprint.py").write_text("print('-----'); raise OSError('cannot load library')")
    monkeypatch.syspath_prepend(tmp_path)
