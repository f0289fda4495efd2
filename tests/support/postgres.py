"""A real PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest

from tests.support.tools import free_port, program

PASSWORD = "CANARY-database"


def find_initdb():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    return found[-1]


class Server:
    def __init__(self):
        if not (initdb := find_initdb()):
            pytest.skip("needs the program `initdb`, of PostgreSQL")
        self._programs, self.port = Path(initdb).parent, free_port()
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        self._folder = Path(tempfile.mkdtemp(prefix="beekeep-postgres-"))
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run(
            "initdb",
            "-U",
            "beekeep",
            "-A",
            "scram-sha-256",
            "-E",
            "UTF8",
            "--pwfile=password",
            "--no-sync",
        )
        self.start()

    def start(self):
        # Only a crash of the host needs fsync, which -F turns off.
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} -N 300 -F"
        self._run("pg_ctl", "start", "--wait", "-l", "log", "-o", options)

    def offer_tls(self):
        """Restart with a certificate for 127.0.0.1 that is its own authority. Return its path."""
        subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
        files = ["-keyout", "data/server.key", "-out", "data/server.crt"]
        command = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
        options = {"cwd": self._folder, "user": self._user, "check": True, "capture_output": True}
        subprocess.run([*command, *subject, *files], **options)
        with (self._folder / "data/postgresql.conf").open("a") as settings:
            settings.write("ssl = on\n")
        self.crash()
        self.start()
        return self._folder / "data/server.crt"

    def crash(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    @contextmanager
    def frozen(self):
        """It keeps its connections open, and answers nothing."""
        first = psutil.Process(int((self._folder / "data/postmaster.pid").read_text().split()[0]))
        first.suspend()
        everyone = [first, *first.children()]
        try:
            _signal(everyone, signal.SIGSTOP)
            yield
        finally:
            _signal(everyone, signal.SIGCONT)

    def close(self):
        self.crash()
        shutil.rmtree(self._folder)

    def create(self, options=""):
        """Return the address of a new, empty database."""
        base, name = f"postgresql://beekeep@127.0.0.1:{self.port}", f"t{uuid.uuid4().hex}"
        with psycopg.connect(f"{base}/postgres", password=PASSWORD, autocommit=True) as db:
            db.execute(f"CREATE DATABASE {name} {options}")
        return f"{base}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", "data", *arguments]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )


def _signal(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def execute(url, query, values):
    """Run SQL that was written for SQLite too."""
    with psycopg.connect(url, password=PASSWORD) as db:
        cursor = db.execute(query.replace("?", "%s"), values)
        return cursor.fetchall() if cursor.description else []
