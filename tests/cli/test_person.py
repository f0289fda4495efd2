"""What `beekeep person` refuses. tests/app/test_reload.py has it at work."""

import pytest

from beekeep.relay.keys import SecretKey, npub

KEY = SecretKey.generate()
NSEC = KEY.reveal()[0]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["add", "ana", NSEC], "This is a secret key"),
        (["add", NSEC, KEY.pubkey], "NAME is a secret key"),
        (["add", "ana", npub(KEY.pubkey)[:-1]], "copied whole"),
        (["add", "ME", KEY.pubkey], "has a person me already"),
        (["add", "Scout", KEY.pubkey], "same name"),
        (["add", "ana", "SCOUTS_KEY"], "the key of scout"),
        (["remove", "ana"], "Choose from me"),
        (["remove", "me"], "`service.console_as`"),
    ],
    ids=range(8),
)
async def test_a_mistake_is_named_and_the_roster_is_unchanged(world, arguments, says):
    world.puppet()
    world.table["service"]["console_as"] = "me"
    await world.prepare()
    before = world.path.read_text()

    done = await world.command(
        "person", *(a.replace("SCOUTS_KEY", world.pubkey()) for a in arguments)
    )

    assert (done.returncode, world.path.read_text()) == (78, before)
    assert says in done.stderr
    assert NSEC not in done.stderr


async def test_the_roster_stays_the_same_file_so_that_sandboxes_keep_it_read_only(world):
    world.puppet()
    await world.prepare()
    inode = world.path.stat().st_ino

    await world.command("person", "add", "ana", KEY.pubkey)

    assert (world.path.stat().st_ino, "ana" in world.roster().file.people) == (inode, True)


async def test_removing_the_last_approver_warns(world):
    world.puppet()
    world.person("ana", roles=["owner"])
    await world.prepare()

    done = await world.command("person", "remove", "me")

    assert ('role "approver" now' in done.stdout, '"owner"' in done.stdout) == (True, False)
    assert list(world.roster().file.people) == ["ana"]
