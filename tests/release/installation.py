"""The first release, installed from this repository's history, and today's code beside it."""

import asyncio
import fcntl
import os
import pwd
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.support.tools import PATIENCE_S, ROOT, clean_env, eventually, program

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

    async def run(self, world, *arguments):
        """Run a command on the world's roster to its end, whatever its exit status."""
        return await asyncio.to_thread(
            subprocess.run,
            [*self.command, "--roster", world.path, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            cwd=world.home,
            env=clean_env(world.home),
            timeout=2 * PATIENCE_S,
        )

    async def output(self, world, *arguments):
        done = await self.run(world, *arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    async def start_agents(self, world):
        """Start `beekeep run`, and wait until every agent is connected."""
        process = await world.run_process("run", *world.keys, command=self.command)
        assert process.poll() is None, world.log
        return process

    def start(self, world, *arguments):
        return world.spawn(*arguments, command=self.command)


TODAY = Installation(sys.executable)


async def stop(process, how=signal.SIGTERM):
    process.send_signal(how)
    await eventually(lambda: process.poll() is not None)


def run(*command, timeout=2 * PATIENCE_S, **options):
    words = list(map(str, command))
    done = subprocess.run(words, capture_output=True, text=True, timeout=timeout, **options)
    assert done.returncode == 0, f"{' '.join(words)}\n{done.stdout}{done.stderr}"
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
