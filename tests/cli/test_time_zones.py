"""A host with no time zone database, as a minimal image is."""

from tests.support.tools import eventually, is_listening


async def test_serve_runs_with_the_default_zone_and_a_named_one(world):
    world.puppet()
    world.service_key()
    world.table["digest"] = {"timezone": "Europe/Berlin"}
    await world.prepare()
    port = int(world.table["service"]["listen"].partition(":")[2])

    serve = world.spawn("serve", PYTHONTZPATH="")
    await eventually(lambda: is_listening(port) or serve.poll() is not None)

    assert serve.poll() is None, world.log
