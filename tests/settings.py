"""The site's settings, pointed at a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

# Tests must never reach the data of whoever runs them.
for name in ("EDA_SITE_URL", "EDA_TRUSTED_PROXY", "EDA_DEBUG"):
    os.environ.pop(name, None)
os.environ["EDA_DATABASE_URL"] = os.environ.get("EDA_TEST_DATABASE_URL", "")
os.environ["EDA_DATA_DIR"] = tempfile.mkdtemp(prefix="eda-tests-")
atexit.register(shutil.rmtree, os.environ["EDA_DATA_DIR"], ignore_errors=True)

from eda_site.settings import *  # noqa: E402, F403
from eda_site.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402  # noqa: E402

if os.environ["EDA_DATABASE_URL"]:
    # A connection kept by a finished thread would stop the test database from being dropped.
    DATABASES["default"]["CONN_MAX_AGE"] = 0
else:
    # Only a database in a file exercises WAL and the write lock.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}

# Static files are served from where they are, under their plain names.
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Few of the tests that finish a character want its PDF.
PRINT_AHEAD = False
