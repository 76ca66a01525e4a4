import pytest
from django.core.management import CommandError, call_command

from tests import cast
from tests.files.samples import contents, read
from tests.printing.reading import opened, text_of

pytestmark = pytest.mark.slow

BJORN = cast.CASES / "bjorn-100-xp.json"


def test_it_prints_the_version_asked_for_with_the_file_inside(tmp_path, capsys):
    out = tmp_path / "out.pdf"
    call_command("pdf", BJORN, "-o", out, "--paper", "Letter", "--fillable", "--reminder")
    assert capsys.readouterr().out == f"Wrote {out}: 3 pages.\n"
    assert opened(out.read_bytes()).pages[0].mediabox.width == 612
    assert opened(out.read_bytes()).get_fields()
    assert contents(read(out.read_bytes())) == contents(read(BJORN.read_bytes()))
    with pytest.raises(CommandError, match="write over the file being read"):
        call_command("pdf", out, "-o", out)


def test_an_illegal_character_prints_with_a_notice(tmp_path, capsys):
    out = tmp_path / "out.pdf"
    call_command("pdf", cast.CASES / "refused-style.json", "-o", out)
    assert "refused-style.json: " in capsys.readouterr().err
    assert "breaks the rules" in text_of(out.read_bytes())


def test_an_unreadable_file_exits_with_2_and_writes_nothing(tmp_path):
    with pytest.raises(CommandError, match=r"missing\.json") as refused:
        call_command("pdf", tmp_path / "missing.json", "-o", tmp_path / "out.pdf")
    assert refused.value.returncode == 2
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_is_not_there_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"out\.pdf: No such file or directory"):
        call_command("pdf", BJORN, "-o", tmp_path / "nowhere" / "out.pdf")


def test_without_pango_it_names_the_install_line(tmp_path, no_pango):
    with pytest.raises(CommandError, match="Install it with: "):
        call_command("pdf", BJORN, "-o", tmp_path / "out.pdf")
