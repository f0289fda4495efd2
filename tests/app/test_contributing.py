"""The example of docs/internals/contributing.md, applied to a copy of the package."""

import re
import shutil
import tomllib

from tests.support.tools import ROOT

PAGE = (ROOT / "docs/internals/contributing.md").read_text()


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


def apply_example(package):
    """Return the paths that it touches."""
    touched = set()
    for block in blocks("python"):
        heading, _, text = block.partition("\n")
        path = package / heading.removeprefix("# ")
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        touched.add(path)
    for block in blocks("diff"):
        heading, *lines = block.splitlines()
        path = package / heading.removeprefix("--- ")
        (place,) = (f"{line[1:]}\n" for line in lines if line.startswith(" "))
        assert path.read_text().count(place) == 1
        path.write_text(path.read_text().replace(place, "".join(f"{n[1:]}\n" for n in lines)))
        touched.add(path)
    return {str(path.relative_to(package)) for path in touched}


async def test_the_example_works_and_touches_only_its_folder_the_list_and_the_schema(world):
    package = shutil.copytree(ROOT / "beekeep", world.folder / "copy/beekeep")
    touched = apply_example(package)
    world.table |= tomllib.loads(*blocks("toml"))
    calls = [["chat", "find_link", {"name": name}] for name in ("runbook", "menu")]
    puppet = world.puppet([*calls, ["say", "Found."]])

    await world.run_process("run", PYTHONPATH=str(package.parent))
    await world.answer()

    assert {path for path in touched if not path.startswith("features/links/")} == {
        "app/features.py",
        "roster/schema.py",
    }
    assert "The team has these pages: runbook." in puppet.prompts[0]
    assert puppet.tool_texts == [
        "https://wiki.example.com/runbook",
        "There is no such page. Choose from: runbook",
    ]
