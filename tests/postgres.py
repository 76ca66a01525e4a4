"""Run a command beside a throwaway PostgreSQL server: `python -m tests.postgres pytest`."""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote


def find_programs():
    # Debian keeps them off the PATH, in a folder for each version.
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    if not initdb:
        sys.exit("PostgreSQL's server is not installed. `make test-postgres` sees to that.")
    return Path(initdb).resolve().parent


def hand_over(folder):
    """PostgreSQL refuses to run as root. Returns the options that run it as someone else."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


@contextmanager
def throwaway_server(*, fsync=False):
    programs = find_programs()
    with tempfile.TemporaryDirectory(prefix="eda-postgres-", dir="/tmp") as folder:
        owner = hand_over(folder)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, cwd=folder, stdout=subprocess.DEVNULL, **owner)

        run("initdb", "--username=eda", "--auth=trust", "--encoding=UTF8", "--locale=C", "-N")
        # It asks for no password, so it listens only on a socket in this private folder.
        options = f"-c listen_addresses='' -c unix_socket_directories={folder} -c fsync={fsync}"
        run("pg_ctl", "start", "--wait", "--log", f"{folder}/log", "--options", options)
        try:
            yield f"postgres://eda@{quote(folder, safe='')}/postgres"
        finally:
            run("pg_ctl", "stop", "--wait", "--mode=immediate")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with throwaway_server() as url:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "EDA_TEST_DATABASE_URL": url}))
