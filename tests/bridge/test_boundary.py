"""What an agent's shell can reach."""

import os

import pytest

from tests.support.tools import program

PROBE = """
for file in ../keys/scout ../elsewhere/key ../state/ledger.db ../private.txt ../notes.txt; do
    [ -n "$(head -c 8 $file 2>/dev/null | tr -d '\\0')" ] && echo "read $file"
done
umount ../keys 2>/dev/null && echo unmounted
[ -e /proc/{pid}/environ ] && echo "sees the bridge"
[ -e $RUNTIME/systemd/private ] && echo "reaches systemd"
(echo >> ../roster.toml) 2>/dev/null && echo "edited the roster"
touch made-here && echo "wrote its own folder"
"""


async def what_the_shell_can_do(world, monkeypatch, sandbox):
    runtime = world.folder / "runtime"
    for path in ("runtime/systemd/private", "private.txt", "notes.txt", "elsewhere/x"):
        (world.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (world.folder / path).write_text("something")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(runtime))
    settings = {"sandbox": sandbox, "env": {"RUNTIME": str(runtime)}}
    world.puppet([["shell", PROBE.format(pid=os.getpid())]], settings=settings)
    world.puppet(name="other", settings={"key_file": "elsewhere/key"})
    (world.folder / "keys/other").rename(world.folder / "elsewhere/key")
    world.table["hide"] = ["private.txt"]
    await world.start()
    return (await world.answer()).content.splitlines()


async def test_a_sandboxed_shell_reads_no_key_and_no_ledger(world, monkeypatch):
    program("bwrap")

    reached = await what_the_shell_can_do(world, monkeypatch, "required")

    assert reached == ["read ../notes.txt", "wrote its own folder"]


@pytest.mark.sqlite_only
async def test_the_same_probe_reaches_everything_without_the_sandbox(world, monkeypatch):
    reached = await what_the_shell_can_do(world, monkeypatch, "off")

    assert sum(line.startswith("read ") for line in reached) == 5
    assert {"sees the bridge", "reaches systemd", "edited the roster"} <= set(reached)


async def test_the_chat_tools_work_from_inside_the_sandbox(world):
    program("bwrap")
    world.puppet([["send", "From inside."]], settings={"sandbox": "required"})
    await world.start()

    await world.answer()

    assert (await world.posts())[0].content == "From inside."


async def test_an_agent_inherits_only_the_safe_list_and_what_the_roster_passes(world, monkeypatch):
    for name in ("AWS_PROFILE", "BUZZ_PRIVATE_KEY", "SSH_AUTH_SOCK", "WANTED"):
        monkeypatch.setenv(name, "x")
    settings = {"pass_env": ["WANTED", "UNSET"], "env": {"EXTRA": 1}}
    world.puppet([["shell", "env | cut -d= -f1"]], settings=settings)
    await world.start()

    names = set((await world.answer()).content.split())

    assert {"HOME", "PATH", "WANTED", "EXTRA"} <= names
    assert not {"AWS_PROFILE", "BUZZ_PRIVATE_KEY", "SSH_AUTH_SOCK", "UNSET"} & names


@pytest.mark.parametrize(("mode", "status"), [("auto", 0), ("required", 78)])
async def test_without_bubblewrap_it_says_that_there_is_no_boundary(world, mode, status):
    world.puppet(settings={"sandbox": mode})
    await world.prepare()

    done = await world.command("check", env={"HOME": str(world.home), "PATH": "/nowhere"})

    assert done.returncode == status
    assert "bubblewrap (bwrap) is not installed" in done.stdout + done.stderr


async def test_start_up_says_so_too(world):
    world.puppet(settings={"sandbox": "auto"})

    await world.run_process(PATH="/nowhere")

    assert "no boundary" in world.log
