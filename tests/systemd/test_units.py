"""The units, checked by systemd itself."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.tools import BEEKEEP, ROOT, beekeep, clean_env, program

SCENARIOS = ROOT / "tests/systemd/under_a_manager.py"


@pytest.mark.timeout(600)
@pytest.mark.parametrize("scenario", re.findall(r"async def (test_\w+)", SCENARIOS.read_text()))
def test_under_a_real_user_manager(scenario):
    for name in ("systemctl", "ip", "setpriv", "bwrap", "codex-acp"):
        program(name)
    if "_ssh_" in scenario:
        program("sshd")
    if os.geteuid():
        pytest.skip("needs root, to give systemd namespaces of its own")
    apart = ["--pid", "--fork", "--kill-child", "--mount", "--mount-proc", "--net", "--cgroup"]
    inner = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "--basetemp=/run/test/tmp"]
    reach = {os.path.realpath(folder) for folder in (ROOT, sys.base_prefix, sys.prefix)}

    done = subprocess.run(
        [
            program("unshare"),
            *apart,
            "bash",
            ROOT / "tests/systemd/manager.sh",
            *inner,
            f"{SCENARIOS}::{scenario}",
        ],
        cwd=ROOT,
        env={
            "PATH": "/usr/sbin:/usr/bin:/sbin:/bin:" + os.environ["PATH"],
            "REACH": ":".join(sorted(reach)),
        },
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )

    assert (done.returncode, " 1 passed" in done.stdout) == (0, True), done.stdout


def printed_units(home, *options):
    done = beekeep(home, "systemd", "print", *options)
    assert done.returncode == 0, done.stderr
    _, *pieces = re.split(r"^### .*/(.*)\n", done.stdout, flags=re.MULTILINE)
    return dict(zip(pieces[::2], pieces[1::2], strict=True))


@pytest.mark.parametrize("scope", ["--user", "--system"])
def test_systemd_analyze_accepts_every_unit_and_would_notice_a_misspelt_key(tmp_path, scope):
    home = tmp_path / "home"
    beekeep(home, "init")
    units = printed_units(home, *([scope] if scope == "--system" else []))

    def verify():
        for name, text in units.items():
            (home / name).write_text(text)
        command = [program("systemd-analyze"), scope, "verify", "--recursive-errors=no"]
        env = clean_env(home, XDG_RUNTIME_DIR=str(tmp_path))
        return subprocess.run(
            [*command, *(home / name for name in units)], env=env, capture_output=True, text=True
        )

    good = verify()
    units["beekeep-watch.service"] += "WatchdogSeconds=1\n"

    assert (good.returncode, good.stderr) == (0, "")
    assert verify().returncode == 1
    assert len(units) == 7
    assert ("\nUser=" in units["beekeep-serve.service"]) is (scope == "--system")


def test_an_agents_unit_has_its_limits_its_own_key_alone_and_time_to_drain(tmp_path):
    home = tmp_path / "home"
    beekeep(home, "init")
    roster = (
        (home / "roster.toml").read_text().replace("[limits]", '[limits]\ndrain_timeout = "5m"')
    )
    (home / "roster.toml").write_text(
        roster.replace("[agents.lead]", '[agents.lead]\nmemory = "2 GB"')
    )

    lines = printed_units(home)["beekeep-agent@lead.service"].splitlines()

    assert {"MemoryMax=2G", "CPUQuota=200%", "TimeoutStopSec=330", "Type=notify"} <= set(lines)
    credentials = [line for line in lines if line.startswith("LoadCredential")]
    assert credentials == [f"LoadCredential=agents.lead.key_file:{home}/keys/lead"]


def test_without_a_manager_install_says_what_to_do_and_writes_no_unit(tmp_path):
    home = tmp_path / "home"
    beekeep(home, "init")

    done = beekeep(home, "systemd", "install", env=clean_env(home, PATH="/nowhere"))

    assert (done.returncode, "beekeep up" in done.stderr) == (1, True)
    assert not (home / ".config/systemd").exists()


def test_system_units_are_installed_by_a_user_whose_sudo_keeps_no_variable(tmp_path):
    home, folder, etc = tmp_path / "home", tmp_path / "bin", tmp_path / "etc"
    beekeep(home, "init")
    units, rules = etc / "systemd/system", etc / "polkit-1"
    for closed in (units, rules):
        closed.mkdir(mode=0o555, parents=True)
    (etc / "passwd").write_text(f"ada:x:1000:1000::{home}:/bin/sh\n")
    folder.mkdir()
    for name, script in {
        # Root in a user namespace may write to those folders, and their owner may not.
        "sudo": f'umask 077; exec env -i PATH={folder}:/usr/bin:/bin unshare -r "$@"',
        "systemctl": '[ "$2" = show ] || [ "$(id -u)" = 0 ]',
    }.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    as_ada = [program("unshare"), "-rm", "sh", "-c", f'mount --bind {etc} /etc && exec "$@"', "-"]
    as_ada += ["unshare", "--map-user=1000", "--map-group=1000", *BEEKEEP, "systemd"]
    env = clean_env(home, PATH=f"{folder}:/usr/bin:/bin")

    subprocess.run([*as_ada, "install", "--system"], cwd=home, env=env, check=True)

    unit = units / "beekeep-agent@lead.service"
    assert {"User=ada", f"Environment=HOME={home}"} <= set(unit.read_text().splitlines())
    assert unit.stat().st_mode & 0o777 == 0o644
    assert '"ada"' in (rules / "rules.d/50-beekeep.rules").read_text()

    subprocess.run([*as_ada, "uninstall", "--system"], cwd=home, env=env, check=True)
    assert list(etc.rglob("*beekeep*")) == []


def test_under_a_sudo_that_changed_home_install_says_to_leave_sudo_out(tmp_path):
    env = clean_env(tmp_path / "root", SUDO_USER="ada")

    done = beekeep(tmp_path / "root", "systemd", "install", "--system", env=env)

    assert (done.returncode, "Run it without sudo" in done.stderr) == (78, True)
