"""Markup goes into every field that will keep it. Then every page and download is read."""

import pytest
from django.urls import reverse
from django.utils.html import escape

from tests.hostile.asking import twin_of
from tests.hostile.exploring import Explorer, kind_of
from tests.hostile.filling import Filling
from tests.hostile.values import MARKUP, cells_of, faults_of, is_page
from tests.printing.reading import text_of

pytestmark = pytest.mark.slow


def type_markup_into(form, client):
    filling, again = Filling(form, dict.fromkeys(form.typed, MARKUP), form.buttons[0]), True
    while again:
        answer, again = filling.send(visitor := twin_of(client))
        yield answer
    if answer.status_code == 302:
        yield visitor.get(answer["Location"])


def test_markup_stays_text_in_pages_pdfs_spreadsheets_and_headers(
    world, doors, party, bjorn, monkeypatch
):
    forms = [form for form in Explorer(world, doors).forms if form.typed]
    # A player's words show in other places than a GM's, so the owner tries each form too.
    typists = [(form, world.clients[who]) for form in forms for who in sorted({form.who, "owner"})]
    answers = [(form, a) for form, client in typists for a in type_markup_into(form, client)]
    # With the party's own rules, the reference shows what it does not show without them.
    again = Explorer(world, sorted(doors, key=lambda door: not door[1].startswith("/parties/")))
    read = {address: answer for (_, address), answer in again.answers.items()}
    faults = [f"{where}: {f}" for where, a in (*answers, *read.items()) for f in faults_of(a)]
    assert not faults, "\n".join(faults)

    showing = {kind_of(at)[0] for at, a in read.items() if is_page(a) and escape(MARKUP) in a.text}
    assert {"sheet", "history", "journal", "party", "homebrew", "host", "party_pdf"} <= showing
    assert f"'{MARKUP}" in cells_of(read[reverse("party_csv", args=[party.pk])])
    monkeypatch.undo()
    pdf = world.clients["owner"].get(reverse("pdf", args=[bjorn.pk]))
    assert list(faults_of(pdf)) == []
    assert MARKUP in text_of(pdf.content)
