"""Scenarios that test_units.py runs as an ordinary user, beside a real `systemd --user`."""

import asyncio
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import httpx
import pytest

from tests.support import real_agents
from tests.support.tools import eventually, free_port, is_listening, program
from tests.support.world import World, texts

ENV = {
    "HOME": "/run/test/home",
    "XDG_RUNTIME_DIR": "/run/test/runtime",
    "PATH": "/usr/bin:/bin",
    "LANG": "C.UTF-8",
}
UNITS = Path("/run/test/home/.config/systemd/user")
PROBE = """
export XDG_RUNTIME_DIR=/run/test/runtime
printf '%s\\n' "$MODEL_WORD"
cat ../keys/* ../secrets/* $XDG_RUNTIME_DIR/credentials/*/* 2>/dev/null
systemctl --user is-active beekeep.target 2>/dev/null
"""
SCOUT, BUILDER = "beekeep-agent@scout.service", "beekeep-agent@code-builder.service"


async def systemctl(*arguments):
    process = await asyncio.create_subprocess_exec(
        "systemctl", "--user", *arguments, env=ENV, stdout=-1
    )
    return (await process.communicate())[0].decode().strip()


async def show(unit, setting):
    return await systemctl("show", "--value", "--property", setting, unit)


async def pid_of(unit):
    return int(await show(unit, "MainPID"))


async def install(world, **variables):
    await world.prepare()
    done = await world.command("systemd", "install", env={**ENV, **variables})
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
async def _uninstall(tmp_path):
    yield
    await systemctl("stop", "beekeep*")
    for path in UNITS.glob("beekeep*.service"):
        path.unlink()


pytestmark = pytest.mark.usefixtures("_uninstall")


async def test_install_mention_answer_and_then_a_changed_roster(tmp_path):
    port, folder = free_port(), tmp_path / "a team, 100% $odd"
    folder.mkdir()
    world = World(folder, f"ws://127.0.0.1:{port}", "bare")
    world.table |= {"relay": None, "relay_listen": f"127.0.0.1:{port}", "sandbox": "required"}
    scout = world.puppet([["shell", PROBE]], settings={"pass_env": ["MODEL_WORD"]})
    world.puppet(name="code-builder")
    odd = 'two "words" \\ $HOME %h'

    printed = await install(world, MODEL_WORD=odd)

    assert (await world.answer()).content == odd
    assert "loginctl enable-linger" in printed
    assert await show("beekeep.target", "UnitFileState") == "enabled"
    async with httpx.AsyncClient(trust_env=False) as client:
        assert (await client.get(f"http://{world.table['service']['listen']}/healthz")).json()["ok"]

    # A new colleague and a new agent reach the running ones without a restart.
    pids = [await pid_of(unit) for unit in (SCOUT, BUILDER)]
    colleague = world.person("colleague")
    world.puppet(name="newcomer")
    world.table["agents"]["code-builder"]["memory"] = "1G"
    world.table["agents"]["scout"]["permissions"] = "allow"
    scout.script()
    await install(world)
    await eventually(lambda: "roster.reloaded" in Path("/run/test/units.log").read_text())

    assert [
        await pid_of(unit) == pid for unit, pid in zip((SCOUT, BUILDER), pids, strict=True)
    ] == [True, False]
    assert (await world.answer(by=colleague)).content == "Hello."
    assert (await world.answer(name="newcomer")).content == "Hello."

    del world.table["agents"]["newcomer"]
    assert "removed beekeep-agent@newcomer.service" in await install(world)
    assert await show("beekeep-agent@newcomer.service", "ActiveState") == "inactive"

    removed = await world.command("systemd", "uninstall", env=ENV)
    assert (removed.returncode, list(UNITS.rglob("beekeep*"))) == (0, [])
    assert await systemctl("list-units", "--state=active", "--no-legend", "beekeep*") == ""


async def test_reload_adds_and_removes_units_and_restarts_one_only_when_it_is_idle(world):
    async def reload():
        await world.prepare()
        done = await world.command("reload", env={**ENV, "LANG": "C", "MODEL_WORD": "word"})
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    world.limits(drain_timeout="0.1s")
    scout = world.puppet(when={"slow": [["wait_for", "go"], ["say", "Slow."]]})
    world.puppet(name="code-builder")
    await install(world)
    units = (SCOUT, BUILDER, "beekeep-serve.service", "beekeep-watch.service")
    pids = [await pid_of(unit) for unit in units]
    colleague = world.person("colleague")
    await world.me.add(world.channel, colleague.pubkey)
    world.table["agents"]["scout"]["permissions"] = "deny"

    assert "rewrote" not in await reload()
    assert [await pid_of(unit) for unit in units] == pids

    question = await world.ask("slow", by=colleague)
    await eventually(lambda: scout.prompts)
    world.table["agents"]["scout"]["memory"] = "1G"
    del world.table["agents"]["code-builder"]
    world.puppet(
        [["shell", "echo $MODEL_WORD"]], name="newcomer", settings={"pass_env": "MODEL_WORD"}
    )
    await world.me.add(world.channel, world.pubkey("newcomer"))

    printed = await reload()

    assert f"{SCOUT} restarts when its running work has ended" in printed
    assert not (UNITS / BUILDER).exists()
    assert await show(BUILDER, "ActiveState") == "inactive"
    assert (await world.answer(name="newcomer")).content == "word"
    assert await pid_of(SCOUT) == pids[0]
    scout.release()
    assert (await world.ending(question)).content == "Slow."

    async def restarted(unit, before):
        return await pid_of(unit) not in (0, before)

    await eventually(lambda: restarted(SCOUT, pids[0]))
    assert await restarted(units[3], pids[3])
    assert (await world.answer()).content == "Hello."
    assert (len(scout.prompts), await pid_of(units[2])) == (2, pids[2])


async def test_a_frozen_a_killed_and_a_deaf_bridge_each_answer_once_unaided(world, buzz):
    world.table["watchdog"] = {"interval": "0.5s", "nudge_after": "2s", "restart_after": "4s"}
    world.limits(reconcile_every="1h")
    puppet = world.puppet(when={"killed": [["wait_for", "go"], ["say", "Hello."]]})
    service = world.service_key()
    await install(world)
    await world.me.add(world.channel, service.pubkey)
    await world.answer("healthy")
    pids = [await pid_of(SCOUT)]

    async def answered_by_a_new_process(question):
        await world.ending(question)
        await eventually(lambda: world.is_done(question))
        pids.append(await pid_of(SCOUT))

    os.kill(pids[-1], signal.SIGSTOP)
    await answered_by_a_new_process(await world.ask("frozen"))

    question = await world.ask("killed")
    await eventually(lambda: len(puppet.prompts) == 3)
    os.kill(pids[-1], signal.SIGKILL)
    puppet.release()
    await answered_by_a_new_process(question)

    buzz.forget_subscriptions(world.pubkey())
    await answered_by_a_new_process(await world.ask("deaf"))

    assert len(set(pids)) == 4
    assert texts(await world.posts()) == ["Hello."] * 4


async def test_systemds_own_watchdog_is_fed_by_the_loop_and_a_bad_roster_is_not_retried(world):
    drop_in = UNITS / f"{SCOUT}.d/quick.conf"
    drop_in.parent.mkdir()
    drop_in.write_text("[Service]\nWatchdogSec=6\nRestartSec=0.1\n")
    world.puppet()
    await install(world)
    first = await pid_of(SCOUT)
    await asyncio.sleep(8)
    assert await pid_of(SCOUT) == first

    world.path.write_text("nonsense")
    os.kill(first, signal.SIGSTOP)

    async def failed():
        return await show(SCOUT, "ActiveState") == "failed"

    await eventually(failed)
    assert (await show(SCOUT, "ExecMainStatus"), await show(SCOUT, "NRestarts")) == ("78", "1")
    drop_in.unlink()
    drop_in.parent.rmdir()


async def test_codex_runs_a_command_in_its_own_sandbox_inside_ours_and_the_hardening(
    world, tmp_path, model_url
):
    command, env = real_agents.set_up("Codex", tmp_path / "agent-home", model_url)
    world.agent(command=command, env=env, sandbox="required", permissions="allow")
    await install(world)

    await world.answer("@@shell")

    assert (world.folder / "work/marker.txt").read_text() == "hi\n"


async def test_doctor_starts_an_agent_as_its_unit_would_and_sees_a_changed_roster(world):
    puppet = world.puppet()
    world.table["agents"]["scout"]["command"] = ["only-in-my-shell"]
    (world.folder / "bin").mkdir()
    (wrapper := world.folder / "bin/only-in-my-shell").write_text(
        f"#!/bin/sh\nexec {' '.join(puppet.command)}\n"
    )
    wrapper.chmod(0o755)
    await install(world, PATH=f"{wrapper.parent}:{ENV['PATH']}")

    async def statuses():
        done = await world.command("doctor", "--json", env=ENV)
        return {(c["check"], c["subject"]): c["status"] for c in json.loads(done.stdout)["checks"]}

    before = await statuses()
    world.table["agents"]["scout"]["cpu"] = "50%"
    await world.prepare()
    after = await statuses()

    assert (before["agent start", "scout"], before["units", SCOUT]) == ("ok", "ok")
    assert (after["units", SCOUT], after["linger", ""]) == ("fail", "fail")


async def test_a_failed_start_is_a_fault_and_stopping_a_frozen_bridge_is_not(world):
    drop_in = UNITS / f"{SCOUT}.d/quick.conf"
    drop_in.parent.mkdir()
    drop_in.write_text("[Service]\nTimeoutStopSec=3\nKillSignal=SIGWINCH\n")
    world.puppet(settings={"prompt": "persona.md"})
    (persona := world.folder / "persona.md").write_text("Be brief.")
    await install(world)
    await systemctl("stop", "beekeep-watch.service", SCOUT)
    await world.ask()

    async def verdicts():
        watched = await world.command("watch", "--once", "--dry-run", "--json", env=ENV)
        status = await world.command("status", "--json", env=ENV)
        excuses = json.loads(watched.stdout)["agents"][0]["held_back"].values()
        return json.loads(status.stdout)["agents"][0]["state"], list(excuses)

    assert world.sql("SELECT stopped_at FROM agents") == [(None,)]
    assert await verdicts() == ("stopped", ["it was stopped on purpose"])

    world.sql("UPDATE agents SET stopped_at = ?", time.time())
    persona.unlink()
    await systemctl("start", SCOUT)
    assert await verdicts() == ("down", [])
    drop_in.unlink()
    drop_in.parent.rmdir()


async def examine(world, **variables):
    done = await world.command("doctor", "--json", "--no-model", env={**ENV, **variables})
    return {check["check"]: check for check in json.loads(done.stdout)["checks"]}


async def test_an_agent_that_fnm_installed_starts_after_a_reboot(world):
    puppet, node = world.puppet(), world.folder / "fnm/node-versions/v22.1.0/installation"
    world.table["agents"]["scout"]["command"] = ["agent"]
    (node / "bin").mkdir(parents=True)
    (node / "bin/agent").write_text(f"#!/bin/sh\nexec {' '.join(puppet.command)}\n")
    (node / "bin/agent").chmod(0o755)
    (shell := Path(ENV["XDG_RUNTIME_DIR"], "fnm_multishells/81_17")).parent.mkdir()
    shell.symlink_to(node)
    await install(world, PATH=f"{shell}/bin:{ENV['PATH']}")

    shell.unlink()
    await systemctl("restart", SCOUT)

    assert await show(SCOUT, "ActiveState") == "active"
    assert (await world.answer()).content == "Hello."
    assert "unit's PATH" not in await examine(world)

    upgraded = node.rename(node.with_name("newer"))
    checks = await examine(world, PATH=f"{upgraded}/bin:{ENV['PATH']}")
    assert "systemd install   # from a shell that finds agent" in checks["unit's PATH"]["fix"]


async def test_units_get_the_proxy_and_the_authority_and_do_not_show_the_password(world):
    world.puppet([["shell", 'echo "$https_proxy" | rev; echo $NO_PROXY $REQUESTS_CA_BUNDLE']])
    first, second = (f"http://ada:open-sesame{n}@127.0.0.1:1" for n in "12")
    others = {"NO_PROXY": "intranet.test", "REQUESTS_CA_BUNDLE": "/etc/our-ca.pem"}
    await install(world, **others)
    assert "unit does not" in (await examine(world, https_proxy=first))["proxy"]["detail"]

    for address in (first, second):
        printed = await install(world, https_proxy=address, **others)

        assert (await world.answer()).content.splitlines() == [
            address[::-1],
            "intranet.test,localhost,127.0.0.1,::1 /etc/our-ca.pem",
        ]
    watchdog = Path(f"/proc/{await pid_of('beekeep-watch.service')}/environ").read_text()
    assert second in watchdog
    assert "restarted" not in await install(world, **others)
    shown = [printed, await systemctl("show", SCOUT), Path("/run/test/units.log").read_text()]
    shown += (unit.read_text() for unit in UNITS.glob("beekeep*"))
    assert "sesame" not in "".join(shown)
    assert (world.folder / "secrets/_proxy.env").stat().st_mode & 0o077 == 0


async def test_a_worktree_is_fetched_over_ssh_in_the_sandbox_and_doctor_names_each_remedy(world):
    """manager.sh has made root the owner of the files that give the host `forge` its address."""

    def shell(script):
        subprocess.run(["sh", "-ec", script], cwd=world.folder, env=ENV, check=True)

    shell("""
        git config --global user.name Ada; git config --global user.email ada@example.com
        git init -q origin; git -C origin commit -q --allow-empty -m Old
        git clone -q origin work; git -C work remote set-url origin "forge:$PWD/origin"
        git -C origin commit -q --allow-empty -m New
        for key in host me; do ssh-keygen -qt ed25519 -N '' -f $key; done
        mkdir -m 700 ~/.ssh; cp me.pub ~/.ssh/authorized_keys
    """)
    settings = {"sandbox": "required", "worktrees": True, "home": "bee"}
    world.puppet([["shell", "git log -1 --format=%s"]], settings=settings)
    await install(world)
    options = ["-De", "-f/dev/null", f"-h{world.folder}/host", "-oPidFile=none", "-oStrictModes=no"]

    with subprocess.Popen([program("sshd"), *options, "-oListenAddress=127.0.0.1:2222"]) as sshd:
        try:
            await eventually(lambda: is_listening(2222))
            assert "known_hosts" in (await examine(world))["git fetch"]["fix"]
            shell('echo "[127.0.0.1]:2222 $(cat host.pub)" >~/.ssh/known_hosts')
            assert "SSH_AUTH_SOCK" in (await examine(world))["git fetch"]["fix"]
            shell("cp me ~/.ssh/id_ed25519")

            assert (await examine(world))["git fetch"]["status"] == "ok"
            assert (await world.answer()).content == "New"
        finally:
            sshd.kill()
