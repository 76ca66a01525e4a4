"""This package is the Django project: settings, users, sessions, limits and hosting."""
