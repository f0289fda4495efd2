"""The roster's keys and their defaults. docs/reference/roster.md describes each."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    FiniteFloat,
    PlainValidator,
    create_model,
    model_validator,
)

from ..common import units
from ..common.limits import PARSERS
from ..common.permissions import Policy
from ..relay.dialects import DialectName
from .fields import (
    Address,
    AgentName,
    ChannelId,
    Command,
    CommandRule,
    Count,
    CountFromZero,
    Cron,
    DatabaseUrl,
    Dollars,
    Duration,
    FilePath,
    GitUrl,
    HeaderName,
    Image,
    Label,
    Line,
    Login,
    LoopbackAddress,
    Memory,
    ObjectName,
    OneOrMany,
    Percentage,
    ProjectKey,
    Pubkey,
    RelayUrl,
    Setting,
    ShellLine,
    Storage,
    TimeZone,
    Variable,
    WebUrl,
    Word,
    parse_text,
)
from .hook_filters import Condition, parse_filter
from .hook_templates import Template, parse_key_template, parse_post_template

Role = Literal["owner", "approver"]
RespondTo = Literal["people", "owners", "anyone"]
ToolKind = Literal[
    "read", "edit", "delete", "move", "search", "execute", "think", "fetch", "switch_mode", "other"
]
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
    forge: Login | None = None


class SignerTable(Table):
    """An identity that beekeep signs for."""

    key_file: FilePath | None = None
    pubkey: Pubkey | None = None
    auth_tag: Any = None


class ListenTable(Table):
    channels: Annotated[tuple[Label, ...], OneOrMany] = ()
    contains: Annotated[tuple[Line, ...], OneOrMany] = ()
    starts_with: Annotated[tuple[Line, ...], OneOrMany] = ()
    people: Annotated[tuple[Label, ...], OneOrMany] = ()
    note: str = ""


class McpServerTable(Table):
    command: Command | None = None
    env: dict[Variable, Setting] = {}
    url: WebUrl | None = None
    token_env: Variable | None = None

    @model_validator(mode="after")
    def _one_way_in(self) -> Self:
        if (self.command is None) == (self.url is None):
            raise ValueError("Give it either a `command` or a `url`")
        return self


class AgentTable(SignerTable):
    command: Command
    display_name: Label | None = None
    about: str = ""
    prompt: FilePath | None = None
    workdir: FilePath | None = None
    workdirs: dict[Label, FilePath] = {}
    worktrees: bool = False
    worktree_base: Line | None = None
    worktree_setup: Command | None = None
    home: FilePath | None = None
    model: Line | None = None
    mode: Line | None = None
    effort: Line | None = None
    mcp_servers: dict[AgentName, McpServerTable] = {}
    fallback_command: Command | None = None
    notes: bool = True
    hide_strangers: bool = False
    steer: bool = True
    activity_frames: bool = False
    listen: tuple[ListenTable, ...] = ()
    owns: Annotated[tuple[Line, ...], OneOrMany] = ()
    hand_off_channels: Annotated[tuple[Label, ...], OneOrMany] = ()
    pass_env: Annotated[tuple[Variable, ...], OneOrMany] = ()
    env: dict[Variable, Setting] = {}
    env_file: FilePath | None = None
    account: Label | None = None
    respond_to: Annotated[RespondTo, Word] = "people"
    permissions: Annotated[Policy, Word] = "ask"
    allow_kinds: Annotated[tuple[Annotated[ToolKind, Word], ...], OneOrMany] = ()
    deny_kinds: Annotated[tuple[Annotated[ToolKind, Word], ...], OneOrMany] = ()
    allow_commands: Annotated[tuple[CommandRule, ...], OneOrMany] = ()
    deny_commands: Annotated[tuple[CommandRule, ...], OneOrMany] = ()
    sandbox: Annotated[SandboxMode, Word] | None = None
    memory: Memory = "8G"
    cpu: Percentage = "200%"
    image: Image | None = None
    service_account: ObjectName | None = None
    storage: Storage | None = None
    storage_class: ObjectName | None = None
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


ALARM_ROUTES = ("uptime-kuma", "alertmanager", "grafana")
"""The names under /hooks/ that `[alarms]` serves."""


def _hook_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}", name):
        raise ValueError("Name a hook with up to 40 letters, digits, - and _")
    if name.lower() in ALARM_ROUTES:
        raise ValueError("That route belongs to [alarms]. Use that table, or rename the hook")
    return name


class HookTable(Table):
    token_file: FilePath | None = None
    token_header: HeaderName | None = None
    secret_file: FilePath | None = None
    signature_header: HeaderName | None = None
    channel: Label = "ops"
    text: Annotated[Template, PlainValidator(parse_post_template)]
    filter: Annotated[tuple[Condition, ...], PlainValidator(parse_filter)] = ()
    thread_key: Annotated[Template, PlainValidator(parse_key_template)] | None = None
    thread_for: Duration = 7 * units.DAY
    delivery_id: Annotated[Template, PlainValidator(parse_key_template)] | None = None
    notify: Annotated[tuple[Label, ...], OneOrMany] = ()
    per_minute: Count = 20
    agent: Label | None = None
    limits: LimitsTable = LimitsTable()

    @model_validator(mode="after")
    def _one_way_to_authenticate(self) -> Self:
        if (self.token_file is None) == (self.secret_file is None):
            raise ValueError("Give it either a `token_file` or, for a signature, a `secret_file`")
        if (self.secret_file is None) != (self.signature_header is None):
            raise ValueError("Give it both `secret_file` and `signature_header`, or neither")
        if self.token_header and not self.token_file:
            raise ValueError("Remove `token_header`, which goes with `token_file`")
        return self


class QueueTable(Table):
    jql: Annotated[str, PlainValidator(parse_text)]
    agent: Label
    channel: Label
    on_start: Line | None = None
    on_pull_request: Line | None = None
    on_merge: Line | None = None
    backlog: bool = False
    per_day: Count = 10


class JiraTable(Table):
    url: WebUrl
    email: Line | None = None
    token_file: FilePath | None = None
    browse_url: WebUrl | None = None
    project: ProjectKey
    projects: Annotated[tuple[ProjectKey, ...], OneOrMany] = ()
    type: Line = "Task"
    priority: Line | None = None
    labels: Annotated[tuple[Line, ...], OneOrMany] = ()
    components: Annotated[tuple[Line, ...], OneOrMany] = ()
    assignee: Line | None = None
    parent: Line | None = None
    fields: dict[str, str | FiniteFloat | list[str]] = {}
    expire_after: Duration = 3 * units.DAY
    search_lag: Duration = 5 * units.MINUTE
    poll_every: Duration = units.MINUTE
    queue: tuple[QueueTable, ...] = ()

    @property
    def is_cloud(self) -> bool:
        return self.email is not None

    def page_of(self, key: str) -> str | None:
        """Return an issue's address, unless `key` is no key that could stand in one."""
        is_key = re.fullmatch(r"\w+-\d+", key)
        return f"{self.browse_url or self.url}/browse/{key}" if is_key else None

    @property
    def allowed_projects(self) -> list[str]:
        return list(dict.fromkeys([self.project, *self.projects]))


def _forgejo_as_gitea(kind: object) -> object:
    return "gitea" if kind == "forgejo" else kind


class ForgeTable(Table):
    kind: Annotated[Literal["github", "gitea"], BeforeValidator(_forgejo_as_gitea), Word]
    url: WebUrl = "https://github.com"
    token_file: FilePath | None = None
    poll_every: Duration = 30
    open: Annotated[Literal["ask", "auto"], Word] = "ask"
    fix_attempts: CountFromZero = 3

    @model_validator(mode="after")
    def _gitea_has_an_address(self) -> Self:
        if self.kind == "gitea" and "url" not in self.model_fields_set:
            raise ValueError('Give it a `url`, such as "https://git.example.com"')
        return self


class KubeTable(Table):
    token_file: FilePath | None = None
    git_server: GitUrl | None = None
    fetch_every: Duration = units.MINUTE
    repositories: dict[Line, GitUrl] = {}


class ReviewTable(Table):
    correctness: Label | None = None
    fit: Label | None = None
    briefs: FilePath | None = None
    runs: Count = 1
    attempts: Count = 3
    verify: ShellLine | None = None
    verify_timeout: Duration = 15 * units.MINUTE
    before_pull_request: bool = False
    expire_after: Duration = 3 * units.DAY


class TimedTable(Table):
    cron: Cron
    timezone: TimeZone = ZoneInfo("UTC")
    channel: Label


class ScheduleTable(TimedTable):
    agent: Label
    text: Annotated[str, PlainValidator(parse_text)]


class DigestTable(TimedTable):
    cron: Cron = "0 9 * * *"
    channel: Label = "ops"


class PriceTable(Table):
    input: Dollars
    output: Dollars
    cached_input: Dollars | None = None


class ServiceTable(SignerTable):
    listen: Address = units.Address("127.0.0.1", SERVICE_PORT)
    console_as: Label | None = None

    @property
    def console_url(self) -> str:
        """The console answers only on loopback, whatever else `listen` covers."""
        is_local = units.is_loopback(self.listen.host)
        return f"http://{self.listen if is_local else self.listen._replace(host='127.0.0.1')}/"


class RosterFile(Table):
    relay: RelayUrl | None = None
    relay_dialect: Annotated[DialectName, Word] | None = None
    relay_quota: Count | None = None
    relay_listen: LoopbackAddress = units.Address("127.0.0.1", RELAY_PORT)
    state_dir: FilePath | None = None
    database: DatabaseUrl | None = None
    database_password_file: FilePath | None = None
    lease: Duration = 15
    sandbox: Annotated[SandboxMode, Word] = "auto"
    hide: Annotated[tuple[FilePath, ...], OneOrMany] = ()
    host_sessions: Count | None = None
    worktrees_dir: FilePath | None = None
    retention: Duration = 30 * units.DAY
    channels: dict[Label, ChannelId] = {}
    people: dict[Label, PersonTable] = {}
    agents: dict[AgentName, AgentTable] = {}
    limits: LimitsTable = LimitsTable()
    prices: dict[Line, PriceTable] = {}
    service: ServiceTable = ServiceTable()
    watchdog: WatchdogTable = WatchdogTable()
    alarms: AlarmsTable | None = None
    jira: JiraTable | None = None
    forge: ForgeTable | None = None
    kube: KubeTable = KubeTable()
    review: ReviewTable = ReviewTable()
    schedules: dict[AgentName, ScheduleTable] = {}
    digest: DigestTable | None = None
    hooks: dict[Annotated[str, AfterValidator(_hook_name)], HookTable] = {}


def default_key_file(folder: Path, name: str) -> Path:
    return folder / "keys" / name
