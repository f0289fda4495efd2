import subprocess

import pytest

from tests.owners.repos import SHOP, SHOP_BUDGET, Repo
from tests.support.tools import BEEKEEP, clean_env


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")


@pytest.fixture
def shop(repo):
    """The zones billing/, mail/, root:README and web/, which has web/api/ and web/pages/."""
    repo.commit("Open the shop", SHOP)
    repo.leaves(budget=SHOP_BUDGET)
    return repo


@pytest.fixture
def owners(tmp_path):
    """Run `beekeep owners …` as a user would."""

    def run(*arguments, status=0, stdin="", cwd=None, env=None):
        done = subprocess.run(
            [*BEEKEEP, "owners", *arguments],
            env=clean_env(tmp_path / "home") | (env or {}),
            cwd=cwd,
            input=stdin,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr * bool(status)

    return run
