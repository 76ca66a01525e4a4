"""These are Django's settings. A host changes them by the EDA_* variables in docs/hosting.md."""

import os
import secrets

from csp.constants import NONE, SELF

from eda_site import paths
from eda_site.hosting import environment, logs

# Blocks this large go back to the system once a picture is decoded. With Pillow's smaller ones,
# each thread would hold on to the memory of the largest picture that it has had.
os.environ.setdefault("PILLOW_BLOCK_SIZE", "64m")

DATA_DIR = environment.data_dir()
DEBUG = environment.flag("EDA_DEBUG")
# The first start-up stores this in the database; every later one puts the stored key here.
SECRET_KEY = secrets.token_urlsafe(50)

_site = environment.site()
SITE_URL = _site.origin if _site else ""
LAN_URL = ""  # `eda serve --lan` fills this in.
TRUSTED_PROXY = environment.trusted_proxy()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([_site.host] if _site else [])]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if _site else []

HTTPS = SITE_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_SSL_HOST = _site.netloc if _site else None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
# HSTS for subdomains and the preload list bind a host's other sites, so they are not ours to set.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Paths can hold secrets. "no-referrer" would blank the Origin header too, and fail every form.
SECURE_REFERRER_POLICY = "strict-origin"
# Over plain HTTP a browser ignores this header and complains of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "eda_site.hosting.static_files.Config",
    "django_htmx",
    "template_partials",
    "eda_site",
    "eda_site.hosting",
    "rules",
    "characters",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "eda_site.replies.CompressPages",
    "csp.middleware.CSPMiddleware",
    "eda_site.hosting.middleware.add_robots_header",
    "eda_site.hosting.middleware.require_utf8",
    "eda_site.replies.forbid_storing",
    "eda_site.hosting.open_pages.reload_first_release_pages",
    "eda_site.replies.follow_redirects",
    "eda_site.sessions.SessionMiddleware",
    "eda_site.time_zones.in_readers_time_zone",
    "django.middleware.common.CommonMiddleware",
    "eda_site.cookies.accept_default_csrf_cookie",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "eda_site.hosting.middleware.RateLimitMiddleware",
    "eda_site.receipts.ReceiptMiddleware",
    "characters.views.posting.RefusalMiddleware",
]

ROOT_URLCONF = "eda_site.urls"
WSGI_APPLICATION = "eda_site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.TEMPLATES],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "eda_site.cookies.csrf_cookie_name",
            ],
            "builtins": [
                "characters.templatetags.eda",
                "characters.templatetags.reference",
                "eda_site.templatetags.fragments",
                "eda_site.templatetags.links",
                "eda_site.templatetags.pages",
                "template_partials.templatetags.partials",
            ],
        },
    }
]

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
FIXTURE_DIRS = [paths.FIXTURES]

# An import has a tick box for each of up to 1,000 characters.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 1100
CSRF_FAILURE_VIEW = "eda_site.errors.expired_form"
AUTH_USER_MODEL = "eda_site.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# Start-up gives the cookies their names, in `eda_site.cookies`.
SESSION_ENGINE = "eda_site.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
MESSAGE_STORAGE = "eda_site.cookies.MessageStorage"

# Begin a PDF when a player is likely to ask for it.
PRINT_AHEAD = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [paths.STATIC]
# What is emptied or swept in the data folder is named "eda-", since a host may keep files there.
STATIC_ROOT = DATA_DIR / "eda-static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "eda_site.hosting.static_files.Storage"},
}
# For files asked for by their plain name. Those named by their content are cached for good.
WHITENOISE_MAX_AGE = 0

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "eda_site.hosting.logs.SecretHidingFormatter",
            "format": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Django's own handlers would print the secrets that ours hides.
        "django": {"handlers": [], "level": "WARNING"},
        "django.server": {"handlers": [], "level": "INFO", "propagate": True},
        "django.security.DisallowedHost": {"filters": [logs.explain_refused_host]},
    },
}

USE_I18N = False
TIME_ZONE = "UTC"
