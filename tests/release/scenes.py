"""Repositories, and scripts for agents. None depends on the wording of beekeep's prompts."""

import json

from tests.release.installation import run
from tests.support.tools import clean_env

GOAL = "Cap the late fee at 500."
SILENT = [["chat", "stay_silent", {}]]
DRAFTS = [
    ["chat", "draft_jira_issue", {"summary": "The disk is full", "description": "On db-1."}],
    ["say", "Drafted."],
]
PROPOSES = [
    ["chat", "propose_contract", {"name": "fees", "partner": "billing", "terms": "Whole cents."}]
]
ACCEPTS = [["chat", "accept_contract", {"name": "fees", "version": 1}], *SILENT]


def repository(world, name):
    """Make a repository whose last commit leaves out a file that usually changes with the other."""
    root = world.folder / name
    (root / "fees").mkdir(parents=True)

    def git(*arguments):
        who = ("-c", "user.name=dev", "-c", "user.email=dev@example.com")
        run("git", "-C", root, *who, *arguments, env=clean_env(world.home))

    git("init", "--initial-branch=main")
    for rate in (10, 15, 20, 25):
        (root / "fees/late.py").write_text(f"def late_fee(days):\n    return days * {rate}\n")
        (root / "fees/bill.py").write_text(f"from fees.late import late_fee\n\nlate_fee({rate})\n")
        git("add", "--all")
        git("commit", "--message", f"Charge a late fee of {rate}")
    (root / "fees/late.py").write_text("def late_fee(days):\n    return min(days * 25, 500)\n")
    git("commit", "--all", "--message", "Cap the late fee")
    return str(root)


def asks_for_review(goal=GOAL):
    return ["chat", "request_review", {"base": "HEAD~", "goal": goal}]


def blocks(defect):
    found = {"defect": defect, "file": "fees/late.py", "line": 2, "input": "late_fee(-1)"}
    return [["say", json.dumps({"verdict": "block", "defects": [found]})]]


def passes():
    return [["say", json.dumps({"verdict": "pass"})]]
