"""This module is the application for any WSGI server. Importing it sets up what is missing."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eda_site.settings")
django.setup()

from eda_site.hosting.startup import build_application  # noqa: E402 (models need the setup)

application = build_application()
