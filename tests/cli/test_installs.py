"""A newcomer's first minute, from each way of installing."""

import os
import pwd
import re
import shlex
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.support.tools import ROOT, clean_env, eventually, program

# Installers need this machine's mirror and certificates, and are quicker with its cache.
CACHE = f"{pwd.getpwuid(os.getuid()).pw_dir}/.cache/uv"
PREFIXES = ("UV_", "PIP_", "SSL_", "REQUESTS_", "HTTP", "NO_PROXY")
INSTALLER = {"UV_CACHE_DIR": CACHE} | {
    k: v for k, v in os.environ.items() if k.upper().startswith(PREFIXES)
}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    """A repository that holds the work tree as it stands."""
    git, folder = program("git"), tmp_path / "clone"
    listed = run(git, "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.splitlines():
        if os.path.lexists(ROOT / name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name, follow_symlinks=False)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "As it stands"]):
        run(git, *step, cwd=folder)
    return folder


async def answer_to_the_suggested_command(start, env, tmp_path):
    """Start with no roster, and type what it says to type."""
    output = tmp_path / "up.log"
    with (
        output.open("w") as log,
        subprocess.Popen(start, env=env, cwd=env["HOME"], stdout=log, stderr=log) as up,
    ):
        try:
            await eventually(lambda: " say " in output.read_text() or up.poll() is not None, 240)
            assert "No ACP agent was found" in output.read_text()
            (line,) = [line for line in output.read_text().splitlines() if " say " in line]
            return run(*shlex.split(line), env=env, cwd="/")
        finally:
            up.terminate()
            assert up.wait() == 0, output.read_text()


# One test, because each team takes the usual ports.
@pytest.mark.timeout(900)
async def test_up_answers_a_mention_from_a_wheel_a_git_url_and_scripts_start(clone, tmp_path):
    uv, installing = program("uv"), {**clean_env(tmp_path / "home"), **INSTALLER}
    run(
        uv,
        "build",
        "--python",
        sys.executable,
        "--out-dir",
        tmp_path / "dist",
        clone,
        env=installing,
    )
    starts = {}
    for name, source in (
        ("wheel", *(tmp_path / "dist").glob("*.whl")),
        ("git", f"git+file://{clone}"),
    ):
        venv, pins = tmp_path / name, clone / "requirements/run.txt"
        run(uv, "venv", "--python", sys.executable, venv, env=installing)
        run(uv, "pip", "install", "--python", venv, "--constraints", pins, source, env=installing)
        starts[name] = [venv / "bin/beekeep", "up"], clean_env(tmp_path / f"home-{name}")
    # With Python and no uv on its PATH, the script has to fetch its own installer.
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python3").symlink_to(os.path.realpath(sys.executable))
    starts["script"] = (
        [clone / "scripts/start"],
        {**installing, "PATH": f"{tmp_path}/bin:/usr/bin:/bin"},
    )

    for name, (start, env) in starts.items():
        answer = await answer_to_the_suggested_command(start, env, tmp_path)

        assert answer.startswith("lead: [scripted]"), name


def test_every_install_command_asks_for_a_python_that_beekeep_runs_on():
    """Left to itself, an installer may take the machine's own, which may be too new."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pages = (
        "README.md",
        "docs/guides/several-hosts.md",
        "docs/guides/runbook.md",
        "scripts/install.sh",
    )
    text = "\n".join((ROOT / page).read_text() for page in pages)

    commands = re.findall(r'(?:uv tool install|pipx install|"\$uv" venv) [^`\n]*', text)

    assert commands
    for command in commands:
        assert f"--python '{project['requires-python']}'" in command or "python3.13" in command


def test_with_no_python_that_fits_the_start_script_says_which_to_get(clone, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/uv").symlink_to(program("uv"))
    env = clean_env(tmp_path / "home", PATH=f"{tmp_path}/bin:/usr/bin:/bin")
    env |= {"UV_MANAGED_PYTHON": "1", "UV_PYTHON_DOWNLOADS": "never"}

    done = subprocess.run([clone / "scripts/start"], env=env, capture_output=True, text=True)

    assert (done.returncode, "needs Python 3.11, 3.12 or 3.13" in done.stderr) == (69, True)
