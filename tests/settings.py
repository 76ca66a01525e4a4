"""The site's settings, pointed at a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["EDA_DATA_DIR"] = tempfile.mkdtemp(prefix="eda-tests-")
atexit.register(shutil.rmtree, os.environ["EDA_DATA_DIR"], ignore_errors=True)

from eda_site.settings import *  # noqa: E402, F403
from eda_site.settings import DATA_DIR, DATABASES  # noqa: E402

# Only a database in a file exercises WAL and the write lock.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
