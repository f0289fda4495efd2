import json
import os
import shlex
import subprocess
import sys
import tomllib
from contextlib import suppress

from beekeep.roster.schema import RosterFile
from tests.owners.repos import SHOP, module
from tests.support.tools import BEEKEEP, ROOT, clean_env


def test_route_works_with_no_earlier_index_and_prints_fifty_files(repo, owners):
    repo.commit("Begin", SHOP | {f"tax/t{n}.py": "tax = 1\n" for n in range(60)})

    route = json.loads(owners("route", repo.root, "-", "--json", stdin="apply_tax is wrong"))

    assert "billing/tax.py" in repo.ask("zone", route["zone"]).paths
    assert 0.8 < route["confidence"] <= 1
    assert len(route["files"]) == 50
    assert route["files"][0].keys() == {"path", "score"}


def test_a_route_as_indexed_builds_a_first_index_and_then_looks_for_no_change(repo, owners):
    def first(*flags):
        route = json.loads(owners("route", repo.root, "pigeon", "--json", *flags))
        return route["files"][0]["path"]

    repo.write({"old.py": module("launch_pigeon")})
    assert first("--as-indexed") == "old.py"

    (repo.root / "old.py").rename(repo.root / "new.py")

    assert [first("--as-indexed"), first(), first("--as-indexed")] == ["old.py", "new.py", "new.py"]


def test_each_command_reports_in_words(shop, owners):
    shop.write({"billing/refund.py": module("give_back", "refund_window", calls="send_mail")})

    assert "10 files, 1 of them new, changed or gone" in owners("index", ".", cwd=shop.root)
    assert "│  ├─ web/api/ " in owners("zones", shop.root)
    assert "web/api/" in owners("zones", shop.root, env={"PYTHONIOENCODING": "ascii"})
    assert "## The zone mail/" in owners("zones", shop.root, "--zone", "mail/")
    assert owners("zones", shop.root, "--codeowners") == "* dev@example.com\n"
    assert owners("route", shop.root, "--", "-render templates").startswith("mail/  (confidence")
    assert "def render_template" in owners("pack", shop.root, "templates", "--within", "mail/")
    assert "still has issue_refund" in owners("check", shop.root, "--base", "main")


def test_a_warning_fails_the_check_only_when_asked_to(shop, owners):
    for _ in range(8):
        shop.edit("Change a rate", "billing/tax.py", "README.md")
    shop.append({"billing/tax.py": "\n"})

    assert json.loads(owners("check", shop.root, "--json"))["warn"] is True
    assert "probably missing" in owners("check", shop.root, "--strict", status=1)


def test_a_repository_cannot_stand_in_for_pythons_own_modules(repo, owners):
    repo.write(dict.fromkeys(["pickle.py", "signal.py", "tree_sitter.py"], "raise SystemExit(9)\n"))

    assert json.loads(owners("index", ".", "--json", cwd=repo.root))["states"] == {"parsed": 3}


def test_the_proposed_team_is_a_roster_whose_owners_own_real_zones(shop, owners):
    agents = tomllib.loads(owners("roster", shop.root, "--agents", "3", "--agent", "goose acp"))[
        "agents"
    ]

    assert {name: table.pop("owns") for name, table in agents.items()} == {
        "lead": ["root"],
        "web-owner": ["web/"],
        "billing-owner": ["billing/"],
    }
    roster = RosterFile.model_validate({"agents": agents}, context={"folder": shop.root})
    assert {(a.command, a.workdir) for a in roster.agents.values()} == {
        (("goose", "acp"), shop.root)
    }


def test_mistakes_are_told_with_their_remedy(shop, owners, tmp_path):
    assert "Name a repository's checkout" in owners("index", tmp_path / "nowhere", status=78)
    assert "Name a clone" in owners("index", shop.root / ".git", status=78)
    assert "has no zone named 'x'" in owners("zones", shop.root, "--zone", "x", status=78)
    inside = {"XDG_CACHE_HOME": str(shop.root / "cache")}
    assert "Set XDG_CACHE_HOME" in owners("index", shop.root, env=inside, status=78)
    assert "--descend is not a command" in owners(
        "route", shop.root, "x", "--descend", "'", status=78
    )


def test_without_the_extra_the_error_says_what_to_install(repo, tmp_path):
    hidden = dict.fromkeys(["tree_sitter", "Stemmer", "pathspec", "numpy"])
    code = f"import sys; sys.modules.update({hidden}); import beekeep.cli.main as m; m.main()"
    command = [sys.executable, "-P", "-c", code, "owners", "index", repo.root]

    done = subprocess.run(command, env=clean_env(tmp_path / "home"), capture_output=True, text=True)

    assert done.returncode == 78
    assert "pip install '.[owners]'" in done.stderr


def puppet(folder, *plays):
    folder.mkdir()
    (folder / "script.json").write_text(json.dumps({"plays": plays}))
    return shlex.join([sys.executable, str(ROOT / "tests/support/puppet.py"), str(folder)])


def test_an_acp_agent_takes_a_request_down_to_a_leaf_and_gets_no_tools(shop, owners, tmp_path):
    to_web = [["ask", "rm -rf ."], ["say", '{"choice": 3, "confidence": 0.95}']]
    agent = puppet(tmp_path / "agent", to_web, [["say", '{"choice": 2,', ' "confidence": 0.8}']])

    route = json.loads(owners("route", shop.root, "xylophone", "--descend", agent, "--json"))

    assert (route["zone"], route["confidence"]) == ("web/pages/", 0.76)
    heard = (tmp_path / "agent/heard.jsonl").read_text()
    assert "3. web/ (4 files)" in heard
    assert "2. web/pages/ (2 files)" in heard
    assert '"optionId": "no"' in heard


def test_the_log_of_a_descent_stays_out_of_its_json(shop, owners, tmp_path):
    notice = ["update", "notice", {"severity": "error", "title": "Disk full"}]
    agent = puppet(tmp_path / "agent", [notice, ["say", '{"choice": 2, "confidence": 0.9}']])

    printed = owners("route", shop.root, "xylophone", "--descend", agent, "--json")

    assert json.loads(printed)["zone"]


def test_an_agent_that_fails_is_reported(shop, owners, tmp_path):
    for agent, said in (
        ("no-such-agent", "No such file"),
        (puppet(tmp_path / "a", [["exit", 3]]), "status 3"),
    ):
        assert said in owners("route", shop.root, "xylophone", "--descend", agent, status=1)


def test_a_route_starts_without_the_heavy_libraries(shop, tmp_path):
    env = clean_env(tmp_path / "home") | {"PYTHONPROFILEIMPORTTIME": "1"}
    command = [*BEEKEEP, "owners", "route", shop.root, "tax"]

    done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)

    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "sqlite3" in imported
    assert not imported & {"typer", "pydantic", "rich", "anyio", "tree_sitter", "numpy"}


def test_the_commands_are_listed_and_also_run_after_a_global_option(shop, owners, tmp_path):
    command = [*BEEKEEP, "--roster", "none.toml", "owners", "route", shop.root, "--", "-templates"]

    done = subprocess.run(command, env=clean_env(tmp_path / "home"), capture_output=True, text=True)

    assert done.stdout.startswith("mail/  (confidence")
    assert "route   Find the zone" in owners("--help")
    assert "a number from 1 to" in owners("route", shop.root, "tax", "-n", "0", status=2)


def test_a_reader_that_has_gone_ends_the_command_quietly(shop, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command, env = [*BEEKEEP, "owners", "zones", shop.root], clean_env(tmp_path / "home")

    done = subprocess.run(command, env=env, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)

    assert (done.returncode, done.stderr) == (141, b"")


def test_a_terminal_shows_a_progress_bar_apart_from_the_answer(repo, tmp_path):
    repo.write({f"{n}.txt": "filler\n" for n in range(60)})
    screen, terminal = os.openpty()
    command = [*BEEKEEP, "owners", "index", repo.root, "--json"]
    env, drawn = clean_env(tmp_path / "home") | {"TERM": "xterm"}, b""

    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        with os.fdopen(screen, "rb", 0) as shown, suppress(OSError):  # how a terminal ends
            while more := shown.read(4096):
                drawn += more
        answer = json.load(process.stdout)

    assert b"Reading " in drawn
    assert answer["files"] == 60
