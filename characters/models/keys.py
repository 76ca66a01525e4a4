"""These functions make ids that cannot be guessed, and revisions that never repeat."""

from django.utils.crypto import get_random_string

ID_LENGTH = 12
# No letters that are read as each other, since ids get read aloud and typed on phones.
ID_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_id() -> str:
    return get_random_string(ID_LENGTH, ID_ALPHABET)


def new_revision() -> str:
    """A counter would repeat after a rollback or a restore, and a cache would believe it."""
    return get_random_string(16)
