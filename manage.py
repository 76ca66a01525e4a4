#!/usr/bin/env python
from eda_site.command import manage

if __name__ == "__main__":
    manage()
