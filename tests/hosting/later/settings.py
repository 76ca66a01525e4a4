from eda_site.settings import *  # noqa: F403
from eda_site.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.hosting.later"]
ROOT_URLCONF = "tests.hosting.later.urls"
