"""The first release, installed from this repository's history, and today's code beside it."""

import asyncio
import fcntl
import json
import os
import pwd
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.support.tools import PATIENCE_S, ROOT, clean_env, program

FIRST_RELEASE = "41f9adf"

# The installer needs this machine's mirror and certificates, and is quicker with its cache.
_PREFIXES = ("UV_", "PIP_", "SSL_", "REQUESTS_", "HTTP", "NO_PROXY")
_INSTALLER = {"UV_CACHE_DIR": f"{pwd.getpwuid(os.getuid()).pw_dir}/.cache/uv"} | {
    name: value for name, value in os.environ.items() if name.upper().startswith(_PREFIXES)
}


@dataclass(frozen=True)
class Installation:
    python: str

    @property
    def command(self):
        return [self.python, "-P", "-m", "beekeep"]

    async def run(self, world, *arguments, status=0):
        """Run a command on the world's roster, and return what it printed."""
        command = [*self.command, "--roster", world.path, *arguments]
        env = clean_env(world.home)
        return await asyncio.to_thread(run, *command, status=status, cwd=world.home, env=env)

    async def report(self, world, *arguments, status=0):
        return json.loads(await self.run(world, *arguments, "--json", status=status))


TODAY = Installation(sys.executable)


def run(*command, status=0, timeout=2 * PATIENCE_S, **options):
    words = list(map(str, command))
    done = subprocess.run(words, capture_output=True, text=True, timeout=timeout, **options)
    assert done.returncode == status, f"{' '.join(words)}\n{done.stdout}{done.stderr}"
    return done.stdout


def install_first_release(folder):
    """Install it with its own pinned requirements, unless another process already has."""
    folder.mkdir(exist_ok=True)
    source, venv, finished = folder / "source", folder / "venv", folder / "finished"
    release, env = Installation(str(venv / "bin/python")), clean_env(folder / "home")
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not finished.exists():
            _extract(source)
            uv, options = _uv(), {"env": env | _INSTALLER, "cwd": source, "timeout": 240}
            run(uv, "venv", "--clear", "--python", sys.executable, venv, **options)
            wanted = ("--constraints", "requirements/dev.txt", ".[owners,postgres]")
            run(uv, "pip", "install", "--python", venv, *wanted, **options)
            finished.touch()
    _check_that_it_imports_its_own_code(release, source, env)
    return release


def _uv():
    pinned = Path(sys.executable).with_name("uv")
    return pinned if pinned.exists() else program("uv")


def _extract(source):
    archive = source.with_suffix(".tar")
    command = [program("git"), "-C", ROOT, "archive", "--output", archive, FIRST_RELEASE]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, (
        f"{done.stderr}These tests need commit {FIRST_RELEASE}. Try `git fetch --unshallow`."
    )
    source.mkdir(exist_ok=True)
    run("tar", "--extract", "--file", archive, "--directory", source)


def _check_that_it_imports_its_own_code(release, source, env):
    # From the checkout, where today's code would win if the working folder were on the path.
    where = "import beekeep; print(*beekeep.__path__)"
    package = Path(run(release.python, "-P", "-c", where, env=env, cwd=ROOT).strip())
    assert package.is_relative_to(Path(release.python).parents[1])
    for path in package.rglob("*.py"):
        assert path.read_bytes() == (source / "beekeep" / path.relative_to(package)).read_bytes()
