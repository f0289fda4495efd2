"""The roster's keys and their defaults. docs/roster.md describes each."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, PlainValidator, create_model

from ..common import units
from ..common.limits import PARSERS
from ..relay.dialects import DialectName
from .fields import (
    Address,
    AgentName,
    ChannelId,
    Command,
    Count,
    CountFromZero,
    Duration,
    FilePath,
    Label,
    LoopbackAddress,
    Memory,
    OneOrMany,
    Percentage,
    Pubkey,
    RelayUrl,
    Setting,
    Variable,
    Word,
)

Role = Literal["owner", "approver"]
RespondTo = Literal["people", "owners", "anyone"]
Permissions = Literal["ask", "allow", "deny"]
SandboxMode = Literal["auto", "required", "off"]

RELAY_PORT = 8419
SERVICE_PORT = 8420


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)


if TYPE_CHECKING:
    LimitsTable = Table
else:
    LimitsTable = create_model(
        "LimitsTable",
        __base__=Table,
        **{name: (Annotated[Any, PlainValidator(parse)], None) for name, parse in PARSERS.items()},
    )


class PersonTable(Table):
    pubkey: Pubkey | None = None
    key_file: FilePath | None = None
    roles: Annotated[tuple[Annotated[Role, Word], ...], OneOrMany] = ()


class SignerTable(Table):
    """An identity that beekeep signs for."""

    key_file: FilePath | None = None
    pubkey: Pubkey | None = None
    auth_tag: Any = None


class AgentTable(SignerTable):
    command: Command
    display_name: Label | None = None
    about: str = ""
    prompt: FilePath | None = None
    workdir: FilePath | None = None
    pass_env: Annotated[tuple[Variable, ...], OneOrMany] = ()
    env: dict[Variable, Setting] = {}
    account: Label | None = None
    respond_to: Annotated[RespondTo, Word] = "people"
    permissions: Annotated[Permissions, Word] = "ask"
    sandbox: Annotated[SandboxMode, Word] | None = None
    memory: Memory = "8G"
    cpu: Percentage = "200%"
    limits: LimitsTable = LimitsTable()


class WatchdogTable(Table):
    interval: Duration = 30
    nudge_after: Duration = 5 * units.MINUTE
    restart_after: Duration = 10 * units.MINUTE
    escalate_after: Duration = 20 * units.MINUTE
    restarts_per_day: CountFromZero = 6
    restart_command: Command | None = None
    channel: Label = "ops"
    heartbeat_url_file: FilePath | None = None


class AlarmsTable(Table):
    token_file: FilePath | None = None
    channel: Label = "ops"
    routes: dict[str, Label] = {}
    listen: Address | None = None
    on_call: Annotated[tuple[Label, ...], OneOrMany] | None = None
    remind_after: Duration = 15 * units.MINUTE
    flap_window: Duration = 5 * units.MINUTE
    fallback_url_file: FilePath | None = None
    responder: Label | None = None
    limits: LimitsTable = LimitsTable()


class ServiceTable(SignerTable):
    listen: Address = units.Address("127.0.0.1", SERVICE_PORT)


class RosterFile(Table):
    relay: RelayUrl | None = None
    relay_dialect: Annotated[DialectName, Word] | None = None
    relay_quota: Count | None = None
    relay_listen: LoopbackAddress = units.Address("127.0.0.1", RELAY_PORT)
    state_dir: FilePath | None = None
    sandbox: Annotated[SandboxMode, Word] = "auto"
    hide: Annotated[tuple[FilePath, ...], OneOrMany] = ()
    host_sessions: Count | None = None
    retention: Duration = 30 * units.DAY
    channels: dict[Label, ChannelId] = {}
    people: dict[Label, PersonTable] = {}
    agents: dict[AgentName, AgentTable] = {}
    limits: LimitsTable = LimitsTable()
    service: ServiceTable = ServiceTable()
    watchdog: WatchdogTable = WatchdogTable()
    alarms: AlarmsTable | None = None


def default_key_file(folder: Path, name: str) -> Path:
    return folder / "keys" / name
