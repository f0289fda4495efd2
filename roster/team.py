"""Who is who: the roster's people and agents by public key. Holds no secret."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from .schema import RespondTo, Role

SERVICE_NAME = "beekeep"


@dataclass(frozen=True)
class Member:
    kind: Literal["person", "agent", "service"]
    name: str
    pubkey: str
    display_name: str
    roles: tuple[Role, ...] = ()
    about: str = ""
    respond_to: RespondTo | None = None


class Team:
    def __init__(self, members: Iterable[Member]) -> None:
        self.members = tuple(members)
        self._by_pubkey = {member.pubkey: member for member in self.members}

    def get(self, pubkey: str) -> Member | None:
        return self._by_pubkey.get(pubkey)

    def is_a(self, kind: str, pubkey: str) -> bool:
        member = self.get(pubkey)
        return member is not None and member.kind == kind

    def is_ours(self, pubkey: str) -> bool:
        """Say whether beekeep signs for this key."""
        return self.is_a("agent", pubkey) or self.is_a("service", pubkey)

    def named(self, names: Iterable[str]) -> list[Member]:
        wanted = {name.casefold() for name in names}
        return [member for member in self.members if member.name.casefold() in wanted]

    def name_of(self, pubkey: str) -> str:
        member = self.get(pubkey)
        return member.name if member else pubkey[:12]

    @property
    def agents(self) -> list[Member]:
        return [member for member in self.members if member.kind == "agent"]

    @property
    def owners(self) -> list[Member]:
        return [member for member in self.members if "owner" in member.roles]

    @property
    def approvers(self) -> list[Member]:
        return [member for member in self.members if "approver" in member.roles]
