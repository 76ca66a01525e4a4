import logging
import re

# Sign-in, invite and share links. Inside a query string their slashes are percent-encoded.
_SECRET_PATH = re.compile(r"((?:/|%2F)(?:link|invite|shared)(?:/|%2F))[^\s'\"]+", re.IGNORECASE)


class SecretHidingFormatter(logging.Formatter):
    """Works on the finished text, so that it covers tracebacks as well."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_PATH.sub(r"\1[secret]", super().format(record))
