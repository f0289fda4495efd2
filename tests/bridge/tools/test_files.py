"""Files that an agent sends: by `send_file`, as blocks of its answer, or as a long answer."""

import base64
import os

import pytest

from beekeep.runner.own_files import MAX_BYTES
from tests.support.pictures import opened, picture
from tests.support.steps import block
from tests.support.world import notice_reason

SECRET = "correct-horse-battery-staple"
LONG = "".join(f"Finding {number}: the hive is warm.\n\n" for number in range(9000)) + "The end."


def sends(path, **more):
    return ["chat", "send_file", {"path": str(path), **more}]


def attachment(post):
    (tag,) = post.tags_named("imeta")
    return dict(field.split(" ", 1) for field in tag[1:])


@pytest.fixture
def work(world):
    (folder := world.folder / "work").mkdir()
    return folder


async def sent(world, *steps, **settings):
    """Return the posts that have a file, and each one's content as the relay has it."""
    world.scout = world.puppet([*steps, ["say", "There."]], settings=settings)
    await world.start()
    await world.answer()
    posts = [post for post in await world.posts() if post.value("imeta")]
    return [(post, world.relay.blobs[attachment(post)["x"]]) for post in posts]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
async def test_an_image_is_uploaded_without_the_metadata_that_buzz_refuses(world, work, kind):
    (work / "chart").write_bytes(picture(kind))

    ((post, data),) = await sent(world, sends("chart", text="Sales by day"))

    assert post.content == f"Sales by day\n\n![image]({attachment(post)['url']})"
    assert (opened(data).format, b"Matplotlib" in data) == (kind, False)
    assert opened(data).size == ((20, 40) if kind in ("JPEG", "WEBP") else (40, 20))


async def test_a_text_file_is_a_link_with_its_name_and_has_secrets_masked(world, work):
    (work / "über [x](y).csv").write_text(f"name,key\r\nZoë,{SECRET}\r\n", newline="")

    ((post, data),) = await sent(world, sends("über [x](y).csv"), env={"SHOP_TOKEN": SECRET})

    assert post.content == f"[über _x__y_.csv]({attachment(post)['url']})"
    assert (data.startswith("name,key\r\nZoë,".encode()), SECRET.encode() in data) == (True, False)


async def test_the_image_and_link_blocks_of_an_answer_are_uploaded(world, work):
    (work / "my report.md").write_text("All well.")
    image = block(type="image", mimeType="image/png", data=base64.b64encode(picture()).decode())
    link = block(type="resource_link", name="report", uri=(work / "my report.md").as_uri())

    files = [data for _, data in await sent(world, image, link)]

    assert sorted(data[:4] for data in files) == [b"All ", b"\x89PNG"]


async def test_a_block_that_cannot_be_sent_does_not_cost_the_answer(world):
    link = block(type="resource_link", name="report", uri="file://[draft]/report.md")
    image = block(type="image", mimeType="image/gif", data="R0lGODlh!")

    assert await sent(world, link, image) == []

    assert (len(await world.notices("file")), len(world.scout.prompts)) == (2, 1)


@pytest.mark.parametrize(
    ("closing", "ending"), [("Done, tests pass.",) * 2, ("Sales by day", "🏁"), ("", "🏁")]
)
async def test_what_an_agent_says_after_a_file_is_posted_if_it_is_new(world, work, closing, ending):
    (work / "sales.csv").write_text("1,2")
    puppet = world.puppet([sends("sales.csv", text="Sales by day"), ["say", closing]])
    await world.start()

    assert ((await world.answer()).content, len(puppet.prompts)) == (ending, 1)


REFUSALS = {
    "../keys/scout": "outside the agent's own folder",
    "/etc/hostname": "outside the agent's own folder",
    "to-key": "outside the agent's own folder",
    "to-keys/scout": "outside the agent's own folder",
    ".env": "hidden",
    "to-env": "hidden",
    ".git/config": "hidden",
    "missing": "No such file",
    "pipe": "not a regular file",
    "empty": "empty",
    "huge": "larger than 10 MiB",
    "utf16": "holds a secret",
    "program": "disallowed content type",
    "broken.png": "image",
    "nul\0": "not a path",
}


@pytest.mark.parametrize(("path", "why"), REFUSALS.items(), ids=map(repr, REFUSALS))
async def test_the_agent_and_the_thread_are_told_why_a_file_is_not_sent(world, work, path, why):
    (work / ".git").mkdir()
    files = {".env": b"A=1", ".git/config": b"[core]", "empty": b"", "program": b"\x7fELF\0"}
    files |= {"utf16": SECRET.encode("utf-16"), "broken.png": picture()[:60]}
    for name, data in (files | {"huge": b"x" * (MAX_BYTES + 1) * (path == "huge")}).items():
        (work / name).write_bytes(data)
    for name, target in {"to-key": "../keys/scout", "to-keys": "../keys", "to-env": ".env"}.items():
        (work / name).symlink_to(target)
    os.mkfifo(work / "pipe")

    assert await sent(world, sends(path), env={"SHOP_TOKEN": SECRET}) == []

    assert (world.relay.blobs, world.scout.tool_results[0]["isError"]) == ({}, True)
    assert why in world.scout.tool_texts[0]
    assert why in (await world.notice("file")).content


async def test_a_turn_sends_ten_files_and_the_thread_is_told_once_of_the_rest(world, work):
    for number in range(13):
        (work / f"{number}.txt").write_text(f"File {number}")

    files = await sent(world, *(sends(f"{number}.txt") for number in range(13)))

    assert (len(files), len(await world.notices("file"))) == (10, 1)


async def test_an_answer_of_many_posts_becomes_its_opening_and_a_file(world, buzz):
    world.puppet([["say", f"{LONG} {SECRET}"]], settings={"env": {"SHOP_TOKEN": SECRET}})
    await world.start()

    answer = await world.answer()

    whole = buzz.blobs[attachment(answer)["x"]].decode()
    assert await world.posts() == [answer]
    assert (answer.content[:10], len(answer.content) < 3500) == ("Finding 0:", True)
    assert (whole.startswith(LONG), SECRET in whole) == (True, False)


async def test_if_uploads_fail_a_long_answer_is_posted_in_parts(world, buzz):
    buzz.faults.failing_uploads = True
    world.puppet([["say", LONG]])
    await world.start()

    await world.answer()

    assert "".join(post.content for post in await world.posts()).count("Finding") == 9000


async def test_on_any_relay_a_file_is_delivered_or_the_thread_is_told(anywhere):
    (anywhere.folder / "work").mkdir()
    (anywhere.folder / "work/notes.txt").write_text("Clover")
    anywhere.puppet([sends("notes.txt"), ["say", "There."]])
    await anywhere.start()

    await anywhere.answer()

    (first,) = (post for post in await anywhere.posts() if post.content != "There.")
    if anywhere.me.style == "buzz":
        assert attachment(first)["filename"] == "notes.txt"
    else:
        assert (notice_reason(first), "takes no files" in first.content) == ("file", True)
