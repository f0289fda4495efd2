"""What the parts of one agent's bridge share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..chat.marks import Chain
from ..chat.posts import Composer
from ..chat.threads import Thread
from ..common.limits import Limits
from ..common.redaction import Redactor
from ..common.waiting import Bell, Gong
from ..ledger.database import Ledger
from ..relay.channels import Channel
from ..relay.connection import Connection
from ..relay.dialects import Dialect
from ..relay.events import Event
from ..roster.loading import Agent, Roster
from .posts.replier import PostDates, Replier


@dataclass
class AgentRuntime:
    roster: Roster
    """Replaced on a reload, for its team. The agent's own settings need a restart."""
    agent: Agent
    ledger: Ledger
    connection: Connection
    redact: Redactor
    dialect: Dialect | None = None
    """That of the latest link."""
    channels: dict[str, Channel] = field(default_factory=dict)
    dates: PostDates = field(default_factory=PostDates)
    look_again: Bell = field(default_factory=Bell)
    work_waiting: Bell = field(default_factory=Bell)
    posts_waiting: Bell = field(default_factory=Bell)
    approvals_waiting: Bell = field(default_factory=Bell)
    jobs_waiting: Bell = field(default_factory=Bell)
    ruled: Gong = field(default_factory=Gong)

    @property
    def name(self) -> str:
        return self.agent.name

    @property
    def pubkey(self) -> str:
        return self.connection.identity.key.pubkey

    @property
    def limits(self) -> Limits:
        return self.agent.limits

    def replier(
        self, dialect: Dialect, thread: Thread, events: Sequence[Event], chain: Chain | None = None
    ) -> Replier:
        """Speak in reply to `events`."""
        team = self.roster.team
        composer = Composer(dialect, team, self.redact, self.pubkey, thread, events, chain)
        channel = self.channels.get(thread.channel)
        members = channel.members if channel and dialect.name == "buzz" else None
        return Replier(composer, self.connection.identity.key, self.dates, members)
