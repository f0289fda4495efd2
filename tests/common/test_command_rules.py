"""The manual's own deny rules, against other ways to type the same command."""

import re
import shlex
import tomllib

import pytest

from beekeep.common.permissions import Rules
from tests.support.tools import ROOT


def denying(*rules):
    return Rules("allow", deny_commands=[shlex.split(rule) for rule in rules])


@pytest.fixture
def manual():
    examples = re.findall(
        r"```toml\n(.*?)```", (ROOT / "docs/guides/approvals.md").read_text(), re.DOTALL
    )
    example = next(text for text in examples if "deny_commands" in text)
    (agent,) = tomllib.loads(example)["agents"].values()
    return denying(*agent["deny_commands"])


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf build",
        "rm -Rf build",
        "rm -f -R build",
        "rm -r build",
        "rm --recursive --force build",
        "rm build --rec --f",
        "cd app && sudo /bin/rm -vfR build",
        "find . -name build | xargs rm -Rf",
        "git push --force",
        "git push -uf origin main",
        "git push origin +main",
        "git -C app push origin main '+refs/heads/*:refs/heads/*'",
        "git push --force-with-lease=main:abc123",
        "git push --force-w",
        "git push --mirror backup",
        "bash -lc 'git push origin +HEAD:main'",
    ],
)
def test_the_manuals_rules_deny_every_spelling(manual, command):
    assert manual.judge("execute", command) == "deny"


@pytest.mark.parametrize(
    "command",
    [
        "rm -f build.log",
        "rm -- build.log",
        "ls -R && rm --force build.log",
        "git push origin main",
        "git push --follow-tags origin c++",
        "git fetch origin +main:main",
        "docker run --rm image ls -R",
    ],
)
def test_the_manuals_rules_leave_other_commands_alone(manual, command):
    assert manual.judge("execute", command) == "allow"


@pytest.mark.parametrize(
    ("rule", "command", "verdict"),
    [
        ("rm -rf", "rm --recursive --force build", "deny"),
        ("rm -rf", "rm -R build", "allow"),
        ("rm --recursive --force", "rm -Rf build", "deny"),
        ("git push -f", "git push origin +main", "deny"),
        ("git push --delete", "git push origin :main", "deny"),
        ("git push --delete", "git push origin main:main :", "allow"),
        ("git push --mirror", "git push --force", "allow"),
        ("git clean -f", "git clean --force", "deny"),
        ("git branch -D", "git branch --delete --force topic", "deny"),
        ("git branch -D", "git branch -d topic", "allow"),
        ("git branch -d -f", "git branch -D topic", "deny"),
        ("chmod -R", "chmod --recursive 777 .", "deny"),
        ("chmod -R", "chmod -r notes", "allow"),
    ],
)
def test_a_rule_may_use_any_spelling_too(rule, command, verdict):
    assert denying(rule).judge("execute", command) == verdict
