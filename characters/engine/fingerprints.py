from hashlib import sha256


def fingerprint(*values: object) -> str:
    """A short name for these values, by which a form or an address says what its sender saw."""
    return sha256(ascii(values).encode()).hexdigest()[:16]
