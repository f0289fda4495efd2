import pytest

from tests.support.repositories import git


@pytest.fixture
def checkout(world):
    """A clone that is one commit behind its origin."""
    origin, clone = world.folder / "origin", world.folder / "app"
    git(world.folder, "init", "-q", origin)
    git(origin, "commit", "--allow-empty", "-m", "old")
    git(world.folder, "clone", "-q", origin, clone)
    git(origin, "commit", "--allow-empty", "-m", "fresh")
    return clone
