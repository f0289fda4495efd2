"""What the tasks of one agent's bridge share."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..chat.file_store import FileStore
from ..common import clock
from ..common.limits import Limits
from ..common.redaction import Redactor
from ..ledger import outbox
from ..ledger.database import Ledger
from ..ledger.outbox import Post
from ..relay.channels import Channel
from ..relay.connection import Connection
from ..roster.handle import RosterHandle
from ..roster.loading import Agent, Roster
from .posts.activity_frames import ActivityFrames
from .posts.replier import Author, PostDates
from .prompt_writer import PromptWriter


@dataclass(frozen=True)
class AgentRuntime:
    """One agent's access to the roster, the ledger and the relay.

    Ledger transactions do not take it. They take an `Author`, and the values that they need.
    """

    handle: RosterHandle
    ledger: Ledger
    connection: Connection
    channels: dict[str, Channel] = field(default_factory=dict)
    """The agent's channels, by id. Intake keeps them up to date."""
    dates: PostDates = field(default_factory=PostDates)
    frames: ActivityFrames = field(default_factory=ActivityFrames)

    @property
    def name(self) -> str:
        return self.connection.identity.name

    @property
    def pubkey(self) -> str:
        return self.connection.identity.key.pubkey

    @property
    def roster(self) -> Roster:
        """Return the current roster. It has this agent even if a reload has removed that."""
        return self.handle.including(self.name, self.pubkey)

    @property
    def is_removed(self) -> bool:
        """Say whether a reload has taken the agent's key out of the team."""
        return not self.handle.current.team.is_a("agent", self.pubkey)

    @property
    def agent(self) -> Agent:
        return self.roster.agents[self.name]

    @property
    def limits(self) -> Limits:
        return self.agent.limits

    @property
    def redact(self) -> Redactor:
        return self.handle.redact

    @property
    def author(self) -> Author:
        """The relay's dialect shapes every post, so the agent must have connected once."""
        key, dialect = self.connection.identity.key, self.connection.dialect
        assert dialect is not None
        team = self.roster.team
        return Author(self.name, key, team, dialect, self.redact, self.channels, self.dates)

    @property
    def file_store(self) -> FileStore:
        return FileStore(self.roster, self.connection.relay, self.connection.identity)

    @property
    def prompt_writer(self) -> PromptWriter:
        return PromptWriter(self.author, self.agent)

    def up_to_date(self, agent: Agent) -> Agent:
        """Return any agent as the roster has it now, or unchanged if it has been removed."""
        return self.roster.agents.get(agent.name, agent)

    async def post(self, posts: Sequence[Post]) -> list[int]:
        """Store posts in the outbox, and return their numbers there."""
        return await self.ledger.write(outbox.add, posts, clock.now())
