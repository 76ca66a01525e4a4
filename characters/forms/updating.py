"""This module reads a player's answers to what an import offers."""

from django.http import QueryDict
from django.utils.text import normalize_newlines

from characters.files.dossier import BaseBundle
from characters.files.night import ImportAnswers, key_of


def answers_in(sent: QueryDict | None, bundle: BaseBundle, *, afresh: bool) -> ImportAnswers:
    """A correction is judged as the PDF's own text is, so any text will do here."""
    if sent is None:
        return ImportAnswers(afresh=afresh)
    keys = (key_of(field) for field in bundle.fields if not field.boxes)
    texts = {key: sent.getlist(key)[-1].replace("\0", "") for key in keys if key in sent}
    return ImportAnswers(
        ticked=set(sent.getlist("ticked")),
        corrections={key: normalize_newlines(text).strip() for key, text in texts.items()},
        faulty=set(sent.getlist("faulty")),
        afresh=afresh,
        keep_left_out="keep_left_out" in sent,
        seen=sent.get("seen") or "",
    )
