"""The console, in a real browser. BEEKEEP_TEST_SCREENSHOTS names a folder for pictures of it."""

import asyncio
import os
from pathlib import Path

import httpx
import pytest
from playwright.async_api import async_playwright, expect

from beekeep.console.login import address_of
from tests.owners.repos import SHOP, SHOP_BUDGET, Repo
from tests.support.kuma import beat
from tests.support.pictures import picture
from tests.support.tools import PATIENCE_S, clean_env, eventually, program

WIDTHS = {"desktop": {"width": 1200, "height": 760}, "phone": {"width": 375, "height": 720}}
DRAFT = {
    "summary": "Checkout times out when the cart is empty",
    "description": "`POST /checkout` waits 30 s for a price that it never asked for.",
    "type": "Bug",
}
FINDS = [
    ["tool", "grep"],
    ["cost", 0.42],
    ["say", "With an **empty cart**, `price_all` in `shop/checkout.py` waits for ever."],
]
DRAFTS = [["chat", "draft_jira_issue", DRAFT], ["say", "NO_REPLY"]]


@pytest.fixture
async def page(request, tmp_path):
    expect.set_options(timeout=PATIENCE_S * 1000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=program("chromium"), env=clean_env(tmp_path / "browser")
        )
        page = await browser.new_page(viewport=WIDTHS[getattr(request, "param", "desktop")])
        page.trouble, page.asked = [], []
        page.on("pageerror", page.trouble.append)
        page.on("request", lambda made: page.asked.append(made.url))
        yield page
        await browser.close()
    assert page.trouble == []


async def look(page, name):
    """Nothing may need scrolling sideways."""
    widest = "Math.max(...['html', 'nav', 'main'].map(s => document.querySelector(s).scrollWidth))"
    assert await page.evaluate(widest) <= page.viewport_size["width"]
    if folder := os.environ.get("BEEKEEP_TEST_SCREENSHOTS"):
        await page.screenshot(path=Path(folder) / f"{name}-{page.viewport_size['width']}.png")


@pytest.mark.parametrize("page", WIDTHS, indirect=True)
async def test_a_person_asks_reads_the_answer_and_approves_a_draft(world, jira, kuma, page):
    world.puppet(FINDS, DRAFTS, settings={"about": "Finds out why things break"})
    world.puppet(name="builder", settings={"about": "Writes and tests the code"})
    await kuma.prepare()
    await world.start()
    await world.serve()
    await kuma.send(beat(1, name="shop", msg="timeout of 30000ms exceeded"))
    await page.goto((await world.command("console")).stdout)

    await page.get_by_label("New thread").fill("@scout why does checkout time out?")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("log").locator("strong")).to_have_text("empty cart")
    await page.get_by_label("Reply").fill("File that, please.")
    await page.get_by_role("button", name="Send").last.click()
    await expect(page.get_by_role("button", name="Approve")).to_be_visible()
    await look(page, "chat")
    await page.get_by_role("link", name="approvals").click()
    await expect(page.get_by_role("link", name="Open thread")).to_be_visible()
    await look(page, "approvals")
    await page.get_by_role("button", name="Approve").click()

    await expect(page.get_by_role("cell", name="filed OPS-1")).to_be_visible()
    assert jira.issues["OPS-1"]["fields"]["summary"] == DRAFT["summary"]
    for view, text in (("agents", "2 turns"), ("incidents", "30000ms"), ("spend", "$0.42")):
        await page.get_by_role("link", name=view).click()
        await expect(page.locator(f"main.{view}")).to_contain_text(text)
        await look(page, view)
    await page.get_by_role("link", name="chat").click()
    await expect(page.locator(".threads a")).to_have_count(2)
    await look(page, "threads")
    await page.get_by_role("link", name="why does checkout").click()
    await page.get_by_role("button", name="Timeline").first.click()
    await expect(page.get_by_role("dialog")).to_contain_text("it mentions this agent")
    await look(page, "timeline")
    assert "token" not in page.url


async def test_nothing_can_be_typed_before_the_channels_have_loaded(world, page):
    world.puppet()
    await world.serve()
    held = asyncio.Queue()
    await page.route("**/api/channels", lambda route: held.put_nowait(route), times=1)

    await page.goto(address_of(world.roster()))
    request = await held.get()

    await expect(page.locator("textarea:visible")).to_have_count(0)
    await request.continue_()
    await expect(page.get_by_label("New thread")).to_be_visible()


@pytest.mark.parametrize("anywhere", ["embedded"], indirect=True)
async def test_the_keyboard_alone_will_do_on_the_embedded_relay(anywhere, page):
    anywhere.puppet([["say", "One."]], [["say", "Two."]])
    await anywhere.start()
    await anywhere.serve()
    await anywhere.answer()
    await page.goto(address_of(anywhere.roster()))
    await expect(page.locator(".threads a")).to_have_count(1)

    await page.keyboard.press("j")
    await expect(page.get_by_role("log")).to_contain_text("One.")
    await page.keyboard.type("/and then?\n")
    await expect(page.get_by_role("log")).to_contain_text("Two.")
    await page.keyboard.press("Escape")
    await page.keyboard.press("2")
    await page.get_by_role("button", name="Pause").press("Enter")

    await expect(page.locator("main.agents")).to_contain_text("paused by me")


@pytest.mark.parametrize("page", WIDTHS, indirect=True)
async def test_a_zones_owner_is_asked_from_the_map(world, page):
    shop = Repo(world.folder / "shop")
    shop.commit("Open the shop", SHOP)
    shop.leaves(budget=SHOP_BUDGET)
    world.puppet(name="lead", settings={"workdir": "shop", "owns": "root"})
    world.puppet(name="biller", settings={"workdir": "shop", "owns": "billing/"})
    api = world.puppet(
        [["say", "Ten."]], name="api", settings={"workdir": "shop", "owns": "web/api/"}
    )
    await world.start()
    await world.serve()
    await page.goto(address_of(world.roster()))

    await page.get_by_role("link", name="map").click()
    await page.get_by_title("web/api/ (api)").click()
    await expect(page.get_by_role("heading", name="web/api/")).to_be_visible()
    await look(page, "map")
    await page.get_by_label("Ask its owner").fill("How many orders fit a page?")
    await page.keyboard.press("Enter")

    await expect(page.get_by_role("log")).to_contain_text("Ten.")
    assert "def list_orders" in api.prompts[0]


async def test_markup_in_a_message_stays_text_and_nothing_comes_from_elsewhere(world, page):
    world.puppet()
    await world.serve()
    bait = "<img src=x onerror=alert(1)> ![a](http://127.0.0.1:9/a.png) [b](javascript:alert(1))"
    message = await world.me.post(world.channel, bait)
    await world.me.react(message, "<b>bold</b>")

    await page.goto(address := address_of(world.roster()))
    await page.locator(".threads a").click()

    await expect(page.get_by_role("log")).to_contain_text("<img src=x onerror=alert(1)>")
    await expect(page.locator(".reaction")).to_have_text("<b>bold</b>")
    assert await page.locator("main img, main a[href^=javascript]").count() == 0
    assert all(url.startswith(address.partition("#")[0]) for url in page.asked)


async def test_without_the_token_the_page_says_how_to_get_in(world, page):
    world.puppet()
    await world.serve()

    await page.goto(address_of(world.roster()).partition("#")[0])

    await expect(page.get_by_role("alert")).to_contain_text("beekeep console")


@pytest.fixture
async def api(world):
    world.puppet()
    await world.prepare()
    base, _, token = address_of(world.roster()).partition("#token=")
    headers = {"Authorization": f"Bearer {token}"}
    async with httpx.AsyncClient(
        base_url=base, headers=headers, trust_env=False, timeout=60
    ) as client:
        yield client


async def test_only_a_request_with_the_token_and_a_local_host_gets_in(world, api):
    await world.serve()
    path, body = f"api/channels/{world.channel}", {"text": "hello"}

    refused = [
        await api.post(path, json=body, headers=headers)
        for headers in (
            {"Authorization": ""},
            {"Authorization": "Bearer x"},
            {"Host": "site.example"},
        )
    ]
    preflight = await api.options(path, headers={"Origin": "https://site.example"})
    accepted = await api.post(path, json=body)

    assert [response.status_code for response in (*refused, accepted)] == [401, 401, 401, 200]
    assert "access-control-allow-origin" not in preflight.headers
    assert "set-cookie" not in accepted.headers
    assert [event.pubkey for event in await world.events()] == [world.me.pubkey]
    assert "frame-ancestors 'none'" in (await api.get("")).headers["content-security-policy"]
    assert (await api.post(path, json={"text": "x" * 300_000})).status_code == 400
    assert (await api.get("page/..%2Fsite.py")).status_code == 404


@pytest.mark.parametrize(("lacks", "why"), [("key_file", "no key"), ("roles", "may not")])
async def test_it_acts_only_with_its_persons_key_and_roles(world, api, lacks, why):
    del world.table["people"]["me"][lacks]
    await world.serve()

    for path, body in (("agents/scout", {"verb": "pause"}), ("approvals/1", {"vote": "yes"})):
        assert why in (await api.post(f"api/{path}", json=body)).json()["error"]
    assert (await api.get("api/team")).json()["agents"][0]["name"] == "scout"


async def test_a_sandboxed_agent_cannot_read_the_token(world):
    program("bwrap")
    token_file = world.folder / "state/console-token"
    world.puppet([["shell", f"cat {token_file}"]], settings={"sandbox": "required"})
    await world.start()
    await world.serve()

    assert "No such file" in (await world.answer()).content
    assert token_file.stat().st_mode & 0o077 == 0


async def test_a_result_that_is_too_long_for_its_post_is_a_link_away(world, page):
    (repo := Repo(world.folder / "shop")).commit("Begin", {"README.md": "Shop\n"})
    world.puppet(
        [["chat", "request_build", {"request": "Count."}], ["say", "Under way."]],
        when={
            "# Make this": [
                ["shell", "(seq 3000; echo '<b>end</b>') > count.txt"],
                ["say", "Done."],
            ],
            "# Review": [["say", '{"verdict": "pass"}']],
        },
        settings={"workdir": str(repo.root)},
    )
    await world.start()
    await world.serve()
    await world.ask("Build it.")
    link = (await world.notice("approval")).content.partition("](")[2].partition(")")[0]

    await page.goto(address_of(world.roster()))
    await expect(page.locator("nav a").first).to_be_visible()
    await page.goto(link)

    await expect(page.locator("main.result pre")).to_contain_text("+<b>end</b>")


async def test_on_the_embedded_relay_an_agents_files_are_shown_and_stay_text(embedded, page):
    (work := embedded.folder / "work").mkdir()
    (work / "chart.png").write_bytes(picture())
    (work / "page.html").write_text(markup := "<script>throw 1</script><b>Sales</b>")
    embedded.puppet([["chat", "send_file", {"path": name}] for name in ("chart.png", "page.html")])
    await embedded.prepare()
    embedded.spawn("up")
    await eventually(lambda: "Ready on" in embedded.log)
    await page.goto((await embedded.command("console")).stdout)

    await page.get_by_label("New thread").fill("@scout chart it")
    await page.keyboard.press("Enter")

    await expect(page.get_by_role("img", name="chart.png")).to_have_js_property("naturalWidth", 40)
    async with page.context.expect_page() as opening:
        await page.get_by_role("link", name="page.html").click()
    await expect((await opening.value).locator("main pre")).to_have_text(markup)
    address = next(url for url in page.asked if "/api/files/" in url)
    async with httpx.AsyncClient(trust_env=False) as client:
        assert (await client.get(address)).status_code == 401
