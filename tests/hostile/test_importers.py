"""Each file that the site gives out is spoiled, and sent to each form that takes it whole."""

import json
from copy import deepcopy
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.files.samples import archive_of, pdf_with, picture
from tests.hostile.asking import taken_back, twin_of
from tests.hostile.exploring import Explorer, kind_of, read_form
from tests.hostile.values import DEPTH, HOSTILE, MARKUP, body_of, faults_of
from tests.web.forms import Page

pytestmark = pytest.mark.slow

VALUES = [*HOSTILE.values(), -1, 0, 2**31, 2**64, 1e308, float("nan"), None, True, [], {}, [[]]]
FILE_NAME = f"{MARKUP.replace('/', '')}\0{'ß' * 300}.json"


def places_in(value, place=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*place, key)
            yield from places_in(value[key], (*place, key))


def with_value(document, places, value):
    document = deepcopy(document)
    for *outer, key in places:
        value_at(document, outer)[key] = value
    return document


def value_at(document, place):
    for key in place:
        document = document[key]
    return document


def spoiled_documents(document, dice):
    places = list(places_in(document))
    names = [p for p in places if p[-1] in ("name", "player", "story", "text", "title", "by")]
    yield "markup in all its names", with_value(document, names, MARKUP)
    for _ in range(15 * DEPTH):
        place, value = dice.choice(places), dice.choice(VALUES)
        yield f"{place} = {value!a:.30}", with_value(document, [place], value)


def spoiled_bytes(data, dice):
    for _ in range(4 * DEPTH):
        start = dice.randrange(len(data))
        end = dice.choice((start + 1, start + 4, len(data)))
        yield f"bytes {start} to {end}", data[:start] + dice.randbytes(4) + data[end:]


def spoiled(data, dice):
    yield from spoiled_bytes(data, dice)
    if data.startswith(b"{"):
        for what, document in spoiled_documents(json.loads(data), dice):
            yield what, json.dumps(document).encode()


def send_file(world, form, data):
    """All the answers, from sending it to seeing what it became. It is taken back."""
    with taken_back():
        client = twin_of(world.clients[form.who])
        file = {name: SimpleUploadedFile(FILE_NAME, data) for name in form.files}
        answers = [client.post(form.address, form.values | file)]
        if answers[0].status_code == 302:
            answers.append(client.get(address := answers[0]["Location"]))
            # The file of a character that one has leads on to its differences.
            if answers[-1].status_code == 302:
                answers.append(client.get(address := answers[-1]["Location"]))
            if address != form.address and (asked := _confirmation(client, answers[-1], address)):
                answers.append(client.post(address, asked.values, follow=True))
    return answers


def _confirmation(client, answer, address):
    found = Page(client, answer).html.select_one(f'form[method=post][action="{address}"]')
    return found and read_form("", address, str(found))


def test_no_spoiled_file_breaks_an_importer_or_gets_markup_out(world, doors):
    found = Explorer(world, doors, following=False)
    given = {
        " ".join(kind_of(address)): body_of(answer)
        for (_, address), answer in found.answers.items()
        # Only the `eda` command reads a fight file.
        if ".json" in answer.get("Content-Disposition", "") and "fight" not in kind_of(address)[0]
    }
    given |= {
        "zip": archive_of((FILE_NAME, b"{"), ("a.json", given["character_file"])),
        "PDF": pdf_with(**{"a.eda.json": given["character_file"]}),
        **{kind: picture(kind=kind) for kind in ("PNG", "JPEG", "GIF", "WEBP")},
    }
    taken, faults = set(), []
    for form in (form for form in found.forms if form.files):
        for name, data in given.items():
            if len(answers := send_file(world, form, data)) > 1:
                taken.add(name)
                for what, bad in spoiled(data, Random(name)):
                    answers = send_file(world, form, bad)
                    faults += (f"{name}, {what}: {f}" for a in answers for f in faults_of(a))
            else:
                faults += (f"{name} sent to {form}: {f}" for f in faults_of(answers[0]))
    assert not faults, "\n".join(faults)
    assert taken == set(given)
