from io import BytesIO
from zipfile import ZIP_BZIP2, ZipFile

import pytest

from characters.files import archives
from characters.files.errors import Unreadable
from characters.files.importing import candidates_in
from characters.files.writing import file_name
from characters.games import read_any
from tests.cast import BOOK
from tests.files.samples import archive_of, file_of, pdf_with


def found(data):
    findings = candidates_in("all.zip", data, lambda file: read_any(file, BOOK))
    return [(f.file_name, f.dossier.name if f.dossier else f.error) for f in findings]


def test_each_file_is_read_on_its_own_and_others_are_passed_over():
    data = archive_of(
        ("b.eda.json", file_of()),
        ("B.eda.json", file_of("maren")),
        ("party/y.PDF", pdf_with(**{"y.eda.json": file_of("ysolde")})),
        ("empty.json", b""),
        ("__MACOSX/._b.json", b"\0"),
        ("notes.txt", b"x"),
    )
    assert found(data) == [
        ("b.eda.json", "Bjorn"),
        ("B-2.eda.json", "Maren"),
        ("y.PDF", "Ysolde"),
        ("empty.json", "The file is empty."),
    ]


def test_an_archive_past_a_limit_is_refused(monkeypatch):
    with pytest.raises(Unreadable, match="more than 1,000 files"):
        found(archive_of(*((f"{n}.json", b"") for n in range(1001))))
    monkeypatch.setattr(archives, "MOST_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(Unreadable, match="unpacks to more than 1 MB"):
        found(archive_of(("a.json", bytes(1_000_001))))


def test_a_damaged_or_unusual_archive_is_refused():
    with pytest.raises(Unreadable, match="damaged"):
        found(archive_of(("a.json", file_of()))[:-30])
    with ZipFile(written := BytesIO(), "w", ZIP_BZIP2) as archive:
        archive.writestr("a.json", file_of())
    with pytest.raises(Unreadable, match="not packed as an ordinary zip"):
        found(written.getvalue())


@pytest.mark.parametrize(
    ("name", "stem"),
    [('../Bjørn "the"\nRed', "Bjørn-the-Red"), ("🐺", "character"), ("CON", "CON-character")],
)
def test_any_name_gives_a_usable_file_name(name, stem):
    assert file_name(name) == f"{stem}.eda.json"
