"""/healthz, /metrics and the alert rules."""

import re
import subprocess

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.support.tools import ROOT, eventually, program


async def get(world, path):
    async with httpx.AsyncClient(trust_env=False) as client:
        return await client.get(f"http://{world.table['service']['listen']}{path}")


async def serve(world):
    await world.prepare()
    world.spawn("serve")
    await eventually(lambda: "serve.listening" in world.log)


def promtool(*arguments, **options):
    done = subprocess.run(
        [program("promtool"), *arguments], capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr


async def test_metrics_count_the_whole_team_and_satisfy_promtool(world):
    answers = [["cost", 0.25], ["say", "Yes."], ["stop", "end_turn", 110]]
    scout = world.puppet([], answers, [["tool", "ls"]] * 6 + [["sleep", 600]], [["wait_for", "go"]])
    world.puppet(name="builder")
    await world.start()
    await serve(world)
    for text in ("private words", "loop"):
        question = await world.ask(text)
        await eventually(lambda: world.is_done(question))  # noqa: B023
    await world.ask("still open")
    await eventually(lambda: len(scout.prompts) == 4)

    text = (await get(world, "/metrics")).text

    families = list(text_string_to_metric_families(text))
    found = {
        (sample.name.removeprefix("beekeep_"), *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }
    expected = {
        ("agent_up", "scout"): 1,
        ("open_requests", "scout"): 1,
        ("open_requests", "builder"): 0,
        ("requests_total", "scout", "answered"): 1,
        ("turns_total", "scout", "loop"): 1,
        ("guard_trips_total", "scout", "empty_retry"): 1,
        ("guard_trips_total", "scout", "tool_loop"): 1,
        ("reply_seconds_count", "scout"): 2,
        ("tokens_total", "scout"): 110,
        ("cost_dollars_total", "scout"): 0.25,
        ("bridge_starts_total", "builder"): 1,
    }
    assert {key: found.get(key) for key in expected} == expected
    assert found["oldest_open_request_seconds", "scout"] > 0
    assert ("tokens_total", "builder") not in found
    assert "private" not in text
    in_rules = set(re.findall(r"beekeep_(\w+)", (ROOT / "deploy/alerts.yml").read_text()))
    assert in_rules <= {key[0] for key in found}
    promtool("check", "metrics", input=text)


def test_the_alert_rules_are_valid_and_fire_when_they_should():
    promtool("check", "rules", ROOT / "deploy/alerts.yml")
    promtool("test", "rules", ROOT / "tests/console/alerts_test.yml")


async def test_health_follows_the_bridges(world):
    world.puppet()
    await serve(world)
    before = await get(world, "/healthz")
    bridge = await world.run_process()

    async def status_is(code):
        return (await get(world, "/healthz")).status_code == code

    await eventually(lambda: status_is(200))
    bridge.kill()
    await eventually(lambda: status_is(503))

    assert (before.status_code, before.json()["agents"]) == (503, {"scout": "never started"})
    assert (await get(world, "/healthz")).json() == {"ok": False, "agents": {"scout": "down"}}
