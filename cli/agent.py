"""`beekeep agent`."""

import json
import shlex
import subprocess
from contextlib import suppress
from pathlib import Path

import anyio

from ..app import agent_editing, desktop_listing
from ..app.startup import self_command
from ..common.errors import ConfigError, OperatorError
from ..ledger import notes
from ..ledger.database import Ledger
from ..proxy.quirks import quirks_for
from ..relay import attestation
from ..relay.keys import SecretKey, npub, parse_pubkey
from ..roster.loading import Agent, Roster
from ..roster.source import read_text
from ..runner import launcher
from .common import load_roster, printable, reload_advice


def add_agent(roster_path: Path | None, name: str, command: str | None, about: str) -> None:
    roster = agent_editing.add(load_roster(roster_path), name, command, about)
    slot = roster.agents[name].slot
    print(
        f"Added {name} to {roster.path}. Its key is {slot.path}, and it is {npub(slot.pubkey())}."
    )
    if roster.file.relay:
        print(_admission_advice(roster, name, slot.pubkey()))
    print(reload_advice(roster))


def _admission_advice(roster: Roster, name: str, pubkey: str) -> str:
    return f"""
On a closed Buzz relay, either its operator runs:

    buzz-admin add-member --pubkey {pubkey}

or a member vouches for it, and you add the `auth_tag` that this prints to [agents.{name}]:

    beekeep agent attest {pubkey} --key-file THEIR_KEY_FILE

If that member is you, run `{self_command(roster)} agent attest {name}` instead. For each channel:

    buzz channels add-member --channel CHANNEL_ID --pubkey {pubkey} --role bot
"""


def attest_agent(roster_path: Path | None, agent: str, key_file: Path | None) -> None:
    try:
        owner = (
            SecretKey.parse(read_text(key_file))
            if key_file
            else load_roster(roster_path).speaker().key()
        )
    except ValueError as error:
        raise ConfigError(f"Cannot use {key_file}", remedy=str(error)) from None
    try:
        pubkey = parse_pubkey(agent)
    except ValueError:
        roster = load_roster(roster_path)
        _attest_in_roster(roster, *roster.select([agent]), owner=owner)
    else:
        print(f"auth_tag = {json.dumps(attestation.attest(owner, pubkey))}")


def _attest_in_roster(roster: Roster, agent: Agent, *, owner: SecretKey) -> None:
    if not _is_attested_by(agent, owner):  # a new tag would restart a running agent's bridge
        agent_editing.attest(roster, agent, owner)
    print(f"Set the `auth_tag` of {agent.name}, with {npub(owner.pubkey)} as its owner.")
    try:
        outcome = anyio.run(desktop_listing.publish, roster, agent, owner)
    except ConfigError as error:  # the record lists the team's keys, and one is not made yet
        outcome = desktop_listing.Outcome(problem=error.problem)
    if outcome.is_published:
        print("The relay has its owner's record for Buzz Desktop. Attest again when people change.")
    for channel in outcome.made_bot:
        print(printable(f"Gave it the role `bot` in {channel.name}."))
    for channel, why in outcome.not_bot.items():
        command = desktop_listing.bot_role_command(channel, agent.slot.pubkey())
        print(
            printable(f"warning: Desktop hides it in {channel.name}, where it is no `bot`: {why}")
        )
        print(printable(f"  The channel's owner or admin can run: {command}"))
    if outcome.problem:
        print(printable(f"warning: the relay could not be told: {outcome.problem}"))
        print("  Buzz Desktop may not offer its name until you run this command again.")


def _is_attested_by(agent: Agent, owner: SecretKey) -> bool:
    with suppress(ValueError):
        tag = attestation.parse_attestation(agent.slot.auth_tag, agent.slot.pubkey())
        return tag[1:3] == (owner.pubkey, "")
    return False


def log_in(roster_path: Path | None, name: str, command: list[str]) -> int:
    roster = load_roster(roster_path)
    (agent,) = roster.select([name])
    if not (words := command or quirks_for(agent.table.command).login_command):
        remedy = f"Give it: {self_command(roster)} agent login {agent.name} -- COMMAND"
        raise OperatorError(f"beekeep does not know how {agent.name} logs in", remedy=remedy)
    launch = launcher.launch_of(roster, agent, command=launcher.resolved(agent, "command", words))
    print(f"Running `{shlex.join(words)}` with HOME={launch.env.get('HOME')}", flush=True)
    return subprocess.run(launch.command, env=launch.env, cwd=launch.cwd, check=False).returncode


def show_notes(roster_path: Path | None, name: str, forget: str | None) -> None:
    roster = load_roster(roster_path)
    pubkey = roster.pubkey_of(*roster.select([name]))

    async def main() -> dict[str, str]:
        async with Ledger.open(roster) as ledger:
            if forget:
                await ledger.write(notes.save, pubkey, forget, "")
            return await ledger.read(notes.load, pubkey)

    saved = anyio.run(main)
    print(
        printable("\n".join(f"{key}: {text}" for key, text in saved.items()))
        or "It keeps no notes."
    )


def remove_agent(roster_path: Path | None, name: str) -> None:
    roster = load_roster(roster_path)
    (agent,) = roster.select([name])
    has_key, problem = agent_editing.remove(roster, agent)
    if problem:
        print(f"The relay could not be told: {problem}")
    print(f"Removed {agent.name} from {roster.path}.")
    if has_key:
        print(f"Its key is still in {agent.slot.path}. Take {agent.slot.pubkey()} out of channels.")
    if agent.slot.auth_tag:
        print("Its owner's record stays, so Buzz Desktop offers its name in any channel it is in.")
    print(reload_advice(roster))
