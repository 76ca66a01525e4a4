"""Send anything at all, and see what the view made of it."""

from contextlib import contextmanager
from copy import copy, deepcopy
from dataclasses import dataclass, field
from unittest.mock import patch
from urllib.parse import urlencode

from django.db import transaction
from django.forms import BaseForm
from django.http import QueryDict
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart


@dataclass
class Heard:
    """The names that a view looked up, in a form or by hand, and those that a form refused."""

    read: set = field(default_factory=set)
    refused: set = field(default_factory=set)


@contextmanager
def listening():
    heard, add_error = Heard(), BaseForm.add_error

    def noting(method):
        original = getattr(QueryDict, method)

        def look_up(data, name, *rest, **options):
            heard.read.add(name)
            return original(data, name, *rest, **options)

        return patch.object(QueryDict, method, look_up)

    def refuse(form, name, error):
        heard.refused.add(name and form.add_prefix(name))
        add_error(form, name, error)

    with (
        noting("__getitem__"),
        noting("__contains__"),
        noting("getlist"),
        patch.object(BaseForm, "add_error", refuse),
    ):
        yield heard


def twin_of(client):
    """The same visitor, whose signing out or messages will not touch the original."""
    twin = copy(client)
    twin.cookies, twin.raise_request_exception = deepcopy(client.cookies), False
    return twin


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def ask(client, method, address, values, headers=None):
    """Half of a character cannot be written in UTF-8, so it comes in a charset that has it."""
    try:
        query, charset = urlencode(values, doseq=True), ""
    except UnicodeEncodeError:
        values = {k: v.encode("utf-7") if isinstance(v, str) else v for k, v in values.items()}
        query, charset = urlencode(values, doseq=True), "; charset=utf-7"
    if method == "get":
        kind = {"CONTENT_TYPE": f"text/plain{charset}"} if charset else {}
        return client.generic(
            "GET", f"{address.partition('?')[0]}?{query}", headers=headers, **kind
        )
    body = encode_multipart(BOUNDARY, values)
    return client.generic("POST", address, body, MULTIPART_CONTENT + charset, headers=headers)
