"""Agents that a version manager installed, in the folders and links that each one makes."""

import re
import subprocess

import pytest

from beekeep.runner import launcher
from tests.support.tools import clean_env


def install(folder, script="#!/bin/sh\n"):
    folder.mkdir(parents=True)
    (folder / "agent").write_text(script)
    (folder / "agent").chmod(0o755)


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)


@pytest.mark.parametrize(
    ("in_the_shell", "in_the_unit"),
    [
        ("run/fnm_multishells/81_17/bin", "fnm/aliases/default/bin"),
        ("fnm_multishell_81_17/bin", "fnm/node-versions/v22.1.0/installation/bin"),
        ("brew/Cellar/node/22.1.0/bin", "brew/opt/node/bin"),
        ("brew/opt/node/bin", "brew/opt/node/bin"),
    ],
)
async def test_a_units_path_outlives_the_shell_and_pins_no_version_that_a_link_stands_for(
    world, tmp_path, in_the_shell, in_the_unit
):
    install((node := tmp_path / "fnm/node-versions/v22.1.0/installation") / "bin")
    link(tmp_path / "fnm/aliases/default", node)
    link(tmp_path / "run/fnm_multishells/81_17", tmp_path / "fnm/aliases/default")
    link(tmp_path / "fnm_multishell_81_17", node)
    install(tmp_path / "brew/Cellar/node/22.1.0/bin")
    link(tmp_path / "brew/opt/node", "../Cellar/node/22.1.0")
    world.agent(command=["agent"])
    world.service_key()
    await world.prepare()

    env = clean_env(world.home, PATH=str(tmp_path / in_the_shell))
    done = await world.command("systemd", "print", env=env)

    assert set(re.findall(r"=PATH=([^:]*)", done.stdout)) == {str(tmp_path / in_the_unit)}


async def test_a_command_in_a_folder_of_one_shell_is_pointed_out(world, tmp_path):
    install(tmp_path / "node/bin")
    link(tmp_path / "fnm_multishells/81_17", tmp_path / "node")
    world.agent(command=[str(tmp_path / "fnm_multishells/81_17/bin/agent")])
    world.service_key()
    await world.prepare()

    done = await world.command("systemd", "print")

    assert (done.returncode, f"Write {tmp_path}/node/bin/agent" in done.stderr) == (0, True)


@pytest.mark.parametrize(
    ("reads", "file", "variables"),
    [
        ("${MISE_DATA_DIR:-$HOME/.local/share/mise}/x", ".local/share/mise/x", {}),
        ("${MISE_CONFIG_DIR:-$HOME/.config/mise}/x", "xdg/mise/x", {"XDG_CONFIG_HOME": "xdg"}),
        ("${ASDF_DATA_DIR:-$HOME/.asdf}/x", ".asdf/x", {}),
        ("${ASDF_DATA_DIR:-$HOME/.asdf}/x", "moved/x", {"ASDF_DATA_DIR": "moved"}),
        ("$HOME/.tool-versions", ".tool-versions", {}),
        ("${VOLTA_HOME:-$HOME/.volta}/x", ".volta/x", {}),
    ],
)
async def test_a_shim_finds_its_managers_files_from_the_agents_home(world, reads, file, variables):
    install(world.folder / "shims", f'#!/bin/sh\n/bin/cat "{reads}"\n')
    (world.home / file).parent.mkdir(parents=True, exist_ok=True)
    (world.home / file).write_text("22.1.0")
    world.agent(command=["agent"], home="bee")
    await world.prepare()
    ours = clean_env(world.home, PATH=str(world.folder / "shims"))
    ours |= {name: str(world.home / folder) for name, folder in variables.items()}

    launch = launcher.launch_of(roster := world.roster(), roster.agents["scout"], ours)

    assert subprocess.check_output(launch.command, env=launch.env, text=True) == "22.1.0"
