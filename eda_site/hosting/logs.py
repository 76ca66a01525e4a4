"""This module keeps secrets out of the log, and puts Django's advice in a host's terms."""

import logging
import re

# Sign-in, invite and share links. Inside a query string their slashes are percent-encoded.
_SECRET_PATH = re.compile(r"((?:/|%2F)(?:link|invite|shared)(?:/|%2F))[^\s'\"]+", re.IGNORECASE)


class SecretHidingFormatter(logging.Formatter):
    """This formatter hides the secrets in links, in messages and tracebacks alike."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_PATH.sub(r"\1[secret]", super().format(record))


def explain_refused_host(record: logging.LogRecord) -> bool:
    """Django's advice, with its traceback, names a setting that a host cannot reach."""
    fault = record.getMessage().partition(" You may need")[0]
    record.msg, record.args = "%s If players open that address, set EDA_SITE_URL to it.", (fault,)
    record.exc_info = None
    return True
