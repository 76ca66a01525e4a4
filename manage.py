#!/usr/bin/env python
"""This script runs Django's management commands in a checkout."""

from eda_site.command import manage

if __name__ == "__main__":
    manage()
