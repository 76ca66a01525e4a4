"""Start `eda serve` afresh for each line of input, as a process manager would.

Each server is forked from this process, which has opened no database, to spare it the imports.
"""

import os
import sys
from importlib import import_module

import django

from eda_site import command

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = command.SETTINGS
    django.setup()
    for module in ("eda_site.urls", "eda_site.hosting.management.commands.serve"):
        import_module(module)
    for _ in sys.stdin:
        if os.fork() == 0:
            print(os.getpid(), flush=True)
            command.main()
            os._exit(0)
        os.wait()
