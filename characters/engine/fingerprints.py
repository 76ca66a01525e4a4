"""A fingerprint is a short hash of what a page showed, by which a stale form is noticed."""

from hashlib import sha256


def fingerprint(*values: object) -> str:
    """Return a short hash of these values."""
    return sha256(ascii(values).encode()).hexdigest()[:16]
