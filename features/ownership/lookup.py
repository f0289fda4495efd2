"""Looks up a repository's owners as the roster has them."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ...owners.ownership import Ownership as Ownership
from ...owners.ownership import with_ownership
from ...roster.loading import Roster
from ...runner import launcher

T = TypeVar("T")


async def consult(
    roster: Roster, repository: Path, work: Callable[[Ownership], T], at_most: float
) -> T:
    """Run `work` on the current index. The files that agents may not read are left out of it."""
    claims, hidden = roster.claims_in(repository), launcher.sandbox_of(roster).hidden
    return await with_ownership(repository, claims, hidden, work, at_most)
