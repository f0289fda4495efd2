"""`beekeep watch`, and the watchdog inside `beekeep up`."""

import asyncio
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.tools import eventually
from tests.support.world import texts

QUICK = {"interval": "0.3s", "nudge_after": "1s", "restart_after": "2s", "escalate_after": "1h"}


@pytest.fixture
def kuma():
    """A push monitor. Yields its URL as Kuma shows it, and the pushes that it gets."""
    pushes = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            pushes.append((url.path, parse_qs(url.query)["status"]))
            self.send_response(200)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield (
            f"http://127.0.0.1:{server.server_port}/api/push/CANARY?status=up&msg=OK&ping=",
            pushes,
        )
        server.shutdown()


async def test_under_up_a_deaf_bridge_is_restarted_in_place(world, watch, buzz):
    world.table["watchdog"] = QUICK
    world.puppet()
    await watch.set_up()
    up = await world.run_process("up")
    await eventually(lambda: "Ready on" in world.log)
    buzz.forget_subscriptions(world.pubkey())

    await world.answer()

    await eventually(lambda: '"note": "it came back"' in world.log)
    assert texts(await world.posts()) == ["Hello."]
    assert up.poll() is None


async def test_once_prints_what_it_finds_and_runs_the_restart_command(world, watch):
    marker = f"{world.folder}/restarted-{{agent}}"
    world.table["watchdog"] = {**QUICK, "restart_command": ["sh", "-c", f"touch {marker}; exit 3"]}
    world.puppet()
    await watch.set_up()
    assert (await world.command("watch", "--once")).stdout == "scout: 0 open\n"
    question = await world.ask()
    await asyncio.sleep(2)

    dry = await world.command("watch", "--once", "--dry-run")
    first = await world.report("watch", "--once")
    await asyncio.sleep(1)
    second = await world.command("watch", "--once")

    assert f"would nudge for {question.id[:12]}" in dry.stdout
    assert first["agents"][0]["steps"] == [{"step": "nudge", "request": question.id}]
    assert (world.folder / "restarted-scout").exists()
    assert "sh exited with status 3" in second.stderr


async def test_the_heartbeat_says_whether_it_sees_the_relay_and_stays_out_of_the_log(
    world, watch, buzz, kuma
):
    url, pushes = kuma
    (world.folder / "push").write_text(url + "\n")
    world.table["watchdog"] = {**QUICK, "heartbeat_url_file": "push"}
    world.puppet()
    await watch.set_up()
    world.spawn("watch", BEEKEEP_LOG_LEVEL="debug")
    await eventually(lambda: pushes)
    second = await world.command("watch")

    await buzz.stop()

    await eventually(lambda: pushes[-1] == ("/api/push/CANARY", ["down"]))
    await buzz.start()
    assert pushes[0] == ("/api/push/CANARY", ["up"])
    assert (second.returncode, "Another watchdog" in second.stderr) == (75, True)
    assert "CANARY" not in world.log
