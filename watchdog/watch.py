"""The watchdog's rounds: read, decide, store, act."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import partial

import anyio
import httpx
import psutil
from anyio.abc import TaskGroup

from ..chat import threads
from ..chat.marks import NoticeReason
from ..common import clock
from ..common.logs import log
from ..ledger.status import AskUnit
from ..relay.channels import Channel, discover
from ..relay.detection import Relay
from ..relay.errors import RelayError
from ..relay.events import Event
from ..relay.link import Link, open_link
from ..relay.wire import Identity
from ..roster.handle import RosterHandle
from ..roster.loading import Agent, Roster
from ..roster.schema import WatchdogTable
from . import heartbeat, jumps, ladder, reading, words
from .account import Account, account_of
from .case import Case, Owed, Restart
from .ladder import Plan
from .restarting import Restarter, came_back
from .speaking import Speaker
from .store import Letter, Memory, Store, open_store, recall

_AGENTS_AT_ONCE = 4


@dataclass
class Finding:
    """What one round found out about one agent, and did or would do."""

    agent: str
    blind: str | None = None
    open: list[str] = field(default_factory=list)
    steps: Plan = field(default_factory=Plan)
    unreadable: dict[str, str] = field(default_factory=dict)
    """By channel, why it alone could not be read."""


@dataclass(frozen=True)
class WatchedTeam:
    """A roster, with the secrets of it that the watchdog needs."""

    roster: Roster
    service: Identity
    agents: dict[str, Identity]
    push_url: httpx.URL | None

    @classmethod
    def of(cls, roster: Roster) -> "WatchedTeam":
        agents = {agent.name: agent.slot.identity() for agent in roster.select([])}
        push_url = roster.heartbeat.read_url() if roster.heartbeat else None
        return cls(roster, roster.service.identity(), agents, push_url)


class Watchdog:
    """Finds overdue requests on the relay, and nudges, restarts or calls the owners for them."""

    def __init__(
        self,
        roster: Roster,
        store: Store,
        memory: Memory,
        restart: Restarter,
        tasks: TaskGroup,
        *,
        ask_unit: AskUnit | None,
        dry_run: bool,
        clock: Callable[[], float],
    ) -> None:
        self._team = self._next_team = WatchedTeam.of(roster)
        self._memory = memory
        self._save = partial(store.save, memory)
        self._restart = restart
        self._tasks = tasks
        self._ask_unit = ask_unit
        self._dry_run = dry_run
        self._wall_clock = clock
        self._jumps: jumps.ClockJumps | None = None
        self._booted_at = psutil.boot_time()
        self._relay = Relay(roster.relay_url, roster.file.relay_dialect)
        self._channels: dict[str, dict[str, Channel]] = {}
        self._restarting: set[str] = set()

    @property
    def _rules(self) -> WatchdogTable:
        return self._team.roster.file.watchdog

    def use(self, roster: Roster) -> None:
        """Go by this roster from the next round on."""
        self._next_team = WatchedTeam.of(roster)

    async def run(self) -> None:
        now = self._clock()
        for case in self._memory.cases.values():
            ladder.record_absence(case, self._rules, now)
        self._jumps = jumps.ClockJumps(now)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._keep_time)
            while True:
                await self.round(patient=True)
                await clock.sleep(self._rules.interval)

    async def _keep_time(self) -> None:
        while True:
            await clock.sleep(jumps.TICK_S)
            self._clock()

    def _clock(self) -> float:
        """Return the time, having first moved every timer along with any jump of it."""
        now = self._wall_clock()
        if self._jumps and (jump := self._jumps.since_last_look(now)):
            log.warning("watch.clock_jumped", by_s=round(jump))
            for case in self._memory.cases.values():
                ladder.record_jump(case, self._rules, jump, now)
        return now

    async def round(self, *, patient: bool = False) -> list[Finding]:
        """Look at every agent once. If `patient`, leave alone what was first seen just now."""
        self._team = self._next_team
        findings = [Finding(name) for name in self._team.agents]
        places = anyio.CapacityLimiter(_AGENTS_AT_ONCE)

        async def look(finding: Finding) -> None:
            async with places:
                await self._watch(self._team.roster.agents[finding.agent], finding, patient)

        async with anyio.create_task_group() as looking:
            for finding in findings:
                looking.start_soon(look, finding)
        if not self._dry_run:
            blind = next((f"{f.agent}: {f.blind}" for f in findings if f.blind), None)
            self._memory.looked_at = self._memory.looked_at if blind else self._clock()
            mute = await self._send_letters()
            await self._save()
            if self._team.push_url:
                problem = f"cannot read the relay as {blind}" if blind else mute
                await heartbeat.beat(self._team.push_url, problem or self._lost_channel())
        return findings

    def _lost_channel(self) -> str | None:
        for name, identity in self._team.agents.items():
            case = self._memory.cases[identity.key.pubkey]
            if lost := ladder.lost_channels(case, self._rules, self._clock()):
                return f"cannot read the channel {lost[0]} as {name}"
        return None

    async def _watch(self, agent: Agent, finding: Finding, patient: bool) -> None:
        identity, now = self._team.agents[agent.name], self._clock()
        case = self._memory.cases.setdefault(identity.key.pubkey, Case(int(now)))
        ladder.record_present(case, self._rules, now)
        try:
            async with open_link(self._relay, identity, reading.half_quota) as link:
                account, steps, requests = await self._decide(link, agent, case, now)
        except RelayError as error:
            finding.blind = str(error)
            ladder.record_blindness(case, self._rules, self._clock())
            log.warning("watch.blind", agent=agent.name, problem=finding.blind)
            return
        case.read_at = self._clock()
        if patient:
            steps.nudge = [owed for owed in steps.nudge if owed.found_at < now]
        for channel, why in case.unreadable.items():
            finding.unreadable[channel] = why.problem
            log.warning("watch.unreadable", agent=agent.name, channel=channel, problem=why.problem)
        finding.open, finding.steps = list(case.owed), steps
        if not self._dry_run:
            await self._act(agent, case, account, steps, requests)

    async def _decide(
        self, link: Link, agent: Agent, case: Case, now: float
    ) -> tuple[Account, Plan, dict[str, Event]]:
        """Before any step, read the relay again, and see that each request is still there."""
        requests: dict[str, Event] = {}
        for confirming in (False, True):
            if standing := (await self._account(agent, [])).standing:
                case.note_history(standing.first_start, standing.pruned_before or 0, now)
            known = self._channels.get(agent.name, {})
            skip = set(case.unreadable if confirming else ())
            self._channels[agent.name] = await reading.read_channels(
                link, self._team.roster, agent, case, known, now, skip=skip
            )
            case.tidy(now)
            account = await self._account(agent, list(case.owed))
            for disowned in list(filter(account.disowns, case.owed.values())):
                case.close(disowned.id, now)
            if case.owed and self._ask_unit:
                stopped = await anyio.to_thread.run_sync(self._ask_unit, self._team.roster, agent)
                account = replace(account, unit_stopped=stopped)
            for owed in self._plan(agent, case, account).acts_on if confirming else ():
                if request := await _confirm(link, case, account, owed, now):
                    requests[owed.id] = request
            steps = self._plan(agent, case, account)
            if not steps.acts_on:
                break
        steps.nudge = [owed for owed in steps.nudge if owed.id in requests]
        return account, steps, requests

    def _plan(self, agent: Agent, case: Case, account: Account) -> Plan:
        # The boot's date moves with the clock, and must not overtake an orderly stop.
        booted_at = min(self._booted_at, psutil.boot_time())
        restarting = agent.name in self._restarting
        return ladder.plan(
            case, account, self._rules, booted_at, self._clock(), restarting=restarting
        )

    async def _account(self, agent: Agent, ids: list[str]) -> Account:
        return await account_of(self._team.roster, agent, ids, self._clock())

    async def _act(
        self, agent: Agent, case: Case, account: Account, steps: Plan, requests: dict[str, Event]
    ) -> None:
        now, letters = self._clock(), self._memory.letters
        if steps.recovered:
            log.info("watch.recovered", agent=agent.name)
            text = words.recovery(agent.name)
            letters.append(Letter(NoticeReason.RECOVERED, text, agent=agent.name))
        if steps.call_owners:
            log.error("watch.escalated", agent=agent.name, event_id=steps.escalate[0].id)
            text = words.escalation(agent.name, case, account, steps, now)
            ids = [owed.id for owed in steps.escalate]
            letters.append(Letter(NoticeReason.ESCALATION, text, agent=agent.name, requests=ids))
        ladder.record(case, steps, now)
        if steps.acts_on or steps.recovered:
            await self._save()
        for owed in steps.nudge:
            await self._nudge(agent, case, owed, requests[owed.id])
        if steps.restart_for:
            self._restarting.add(agent.name)
            self._tasks.start_soon(self._restart_and_check, agent, case.restarts[-1])

    async def _nudge(self, agent: Agent, case: Case, owed: Owed, request: Event) -> None:
        member = self._team.roster.team.get(self._team.roster.pubkey_of(agent))
        assert member is not None
        try:
            async with self._speaker() as speaker:
                if await speaker.nudge(member, owed, request, self._clock()):
                    case.count("nudge")
                else:
                    owed.nudge_note = "no nudge, as the service is not in that channel"
        except RelayError as error:
            owed.nudge_note = f"a nudge, which failed ({error})"
        log.warning("watch.nudged", agent=agent.name, event_id=owed.id, note=owed.nudge_note)

    async def _restart_and_check(self, agent: Agent, restart: Restart) -> None:
        log.warning("watch.restarting", agent=agent.name)
        began, roster = clock.now(), self._team.roster
        failure = await self._restart(agent)
        back = not failure and await came_back(roster, agent, began)
        restart.note = failure or ("it came back" if back else "it did not come back")
        restart.ended_at = self._clock()
        (log.info if back else log.error)("watch.restarted", agent=agent.name, note=restart.note)
        await self._save()
        self._restarting.discard(agent.name)

    async def _send_letters(self) -> str | None:
        """Return why the owners cannot be told, if they cannot. The letters then wait."""
        letters = self._memory.letters
        try:
            while letters:
                async with self._speaker() as speaker:
                    await speaker.send(letters[0], self._save)
                del letters[0]
        except RelayError as error:
            log.error("watch.mute", problem=str(error))
            return f"cannot tell the owners: {error}"
        return None

    @asynccontextmanager
    async def _speaker(self) -> AsyncIterator[Speaker]:
        async with open_link(self._relay, self._team.service) as link:
            yield Speaker(self._team.roster, link, await discover(link, self._team.roster.channels))


async def _confirm(
    link: Link, case: Case, account: Account, owed: Owed, now: float
) -> Event | None:
    """Return the request. Close it instead if it, or its ending, has been deleted."""
    try:
        request = await threads.fetch(link, owed.channel, owed.id)
    except RelayError as error:
        case.note_unreadable(owed.channel, str(error), now)
        return None
    entry = account.entries.get(owed.id)
    if request is None or (entry and f"deleted/{entry.closing_event}" in case.closed):
        case.close(owed.id, now)
        return None
    return request


@asynccontextmanager
async def open_watchdog(
    roster: Roster | RosterHandle,
    restart: Restarter,
    *,
    ask_unit: AskUnit | None = None,
    dry_run: bool = False,
    clock: Callable[[], float] = clock.now,
) -> AsyncIterator[Watchdog]:
    """Leaving the block waits for any restart that is under way."""
    handle = roster if isinstance(roster, RosterHandle) else RosterHandle(roster)
    roster = handle.current
    async with (
        open_store(roster.state_dir, dry_run=dry_run) as store,
        anyio.create_task_group() as tasks,
    ):
        memory = await recall(roster.state_dir, mend=not dry_run)
        for earlier in (each for case in memory.cases.values() for each in case.restarts):
            earlier.ended_at = earlier.ended_at or clock()  # we died while it ran
        watchdog = Watchdog(
            handle.current,
            store,
            memory,
            restart,
            tasks,
            ask_unit=ask_unit,
            dry_run=dry_run,
            clock=clock,
        )
        with handle.on_change(lambda: watchdog.use(handle.current)):
            yield watchdog
