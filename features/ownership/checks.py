"""Checks that what an agent owns is in its repository."""

from ...common.checks import Check, Result
from ...common.units import HOUR
from ...roster.loading import Agent, Roster
from . import lookup


async def check_claims(roster: Roster, agent: Agent) -> Result:
    check = Check("owns", agent.name)
    if empty := await lookup.consult(roster, agent.workdir, lambda o: o.empty_claims(agent), HOUR):
        fix = f"beekeep owners zones {agent.workdir}   # and mend `owns`"
        return check.fail(f"no file is in {', '.join(empty)}", fix=fix)
    return check.ok(", ".join(agent.table.owns))
