"""/healthz and /metrics. They hold names and numbers, and nothing that anyone wrote."""

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, generate_latest
from sqlalchemy import Connection
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ..common import clock
from ..ledger import counters
from ..ledger.counters import Totals
from ..ledger.database import Ledger
from ..ledger.status import AgentStatus, team_status
from ..roster.handle import RosterHandle
from ..roster.loading import Roster
from ..systemd.units import ask_unit
from ..watchdog.store import recall
from .metrics import Snapshot


def routes(handle: RosterHandle, ledger: Ledger) -> list[Route]:
    async def health(request: Request) -> Response:
        team = await ledger.read(team_status, handle.current, ask_unit, clock.now())
        healthy = all(agent.is_healthy for agent in team)
        body = {"ok": healthy, "agents": {agent.name: agent.state for agent in team}}
        return JSONResponse(body, 200 if healthy else 503)

    async def metrics(request: Request) -> Response:
        roster, now, registry = handle.current, clock.now(), CollectorRegistry()
        team, totals = await ledger.read(_read, roster, now)
        memory = await recall(roster.state_dir)
        is_elsewhere = roster.file.database and not memory.looked_at
        registry.register(Snapshot(team, totals, None if is_elsewhere else memory, now))
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return [Route("/healthz", health), Route("/metrics", metrics)]


def _read(
    db: Connection, roster: Roster, now: float
) -> tuple[list[AgentStatus], dict[str, Totals]]:
    team = team_status(db, roster, ask_unit, now)
    return team, {agent.name: counters.totals(db, agent.pubkey) for agent in team}
