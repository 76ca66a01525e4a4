"""WeasyPrint makes the same PDF with our shortcuts as without."""

from dataclasses import replace

import pytest
import weasyprint

from characters.engine.entries import Award, CustomItem, Gain, Undo
from characters.files.eda.dossier import Dossier
from characters.marrow import printing as marrow
from characters.printing import shortcuts, typesetting
from characters.printing.eda.documents import blank_document, character_document
from characters.printing.eda.options import EdaOptions
from characters.printing.eda.party import party_document
from characters.printing.options import Options
from tests import cast
from tests.marrow.cast import read
from tests.printing import samples

AWKWARD = "</td><b>&amp; &#0; \"'\x00\x1b\r\n\r\t<!-- Θ"


def sheet(dossier, **options):
    return character_document(dossier, EdaOptions(**options), with_file=False)


def awkward():
    own = Gain(item="own", custom=CustomItem(name=AWKWARD, text=AWKWARD))
    record = samples.changed(cast.case("bjorn"), own, Award(xp=1, note=AWKWARD), story=AWKWARD)
    record = samples.changed(record, Undo(entries=(len(record.build.entries) - 1,)))
    return sheet(Dossier(record), history=True, paper="letter")


DOCUMENTS = {
    "extras": lambda: sheet(samples.caster(), cards=True, reminder=True, dark_texts=True),
    "awkward": awkward,
    "fillable": lambda: blank_document(cast.BOOK, EdaOptions(fillable=True, ink_saving=True)),
    "filled": lambda: sheet(samples.battered(), fillable=True),
    "veteran": lambda: sheet(samples.veteran(), paper="letter"),
    "party": lambda: party_document("The Ford", [samples.battered()], EdaOptions()),
    "marrow": lambda: marrow.party_document("The Ford", [read("wren-higher")], Options()),
    "marrow-blank": lambda: marrow.blank_document(Options()),
}


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_the_shortcuts_change_no_byte(kind, monkeypatch):
    """If this fails for a new element, add its rule to print-defaults.css."""
    job = DOCUMENTS[kind]().job
    quick = typesetting.typeset(job)
    monkeypatch.setattr(typesetting, "OwnHTML", weasyprint.HTML)
    monkeypatch.setattr(weasyprint.css, "ComputedStyle", shortcuts.ComputedStyle)
    as_in_a_browser = replace(job, stylesheets=(*job.stylesheets, "css/print-in-browser.css"))
    assert typesetting.typeset(as_in_a_browser) == quick
