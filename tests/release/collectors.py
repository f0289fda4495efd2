"""Each collector observes part of an installation's public surface, as record.py describes it."""

import json
from pathlib import Path

from tests.release.installation import TODAY, run
from tests.support.tools import clean_env


async def by_importing(world, installation):
    script = Path(__file__).with_name("introspection.py")
    flags = ["--reexports"] if installation is TODAY else []
    env = clean_env(world.home)
    return json.loads(run(installation.python, "-P", script, *flags, env=env, cwd=world.home))


async def from_units(world, installation):
    await installation.output(world, "init", "--agent", "true")
    units = {}
    for scope, flags in (("user", []), ("system", ["--system"])):
        printed = await installation.output(world, "systemd", "print", *flags)
        printed = printed.replace(installation.python, "PYTHON").replace(str(world.path), "ROSTER")
        for unit in printed.split("### ")[1:]:
            path, *lines = unit.splitlines()
            units[f"{scope} {Path(path).name}"] = [x for x in lines if x.startswith("Exec")]
    return {"units": units}


COLLECTORS = (by_importing, from_units)
