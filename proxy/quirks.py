"""Everything that is specific to one agent, in one table. Each entry follows recorded traffic."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from . import extensions
from .extensions import Signal
from .frames import Message, dig_text


class Counting(Enum):
    """What the `usage` of a prompt's response covers."""

    TURN = auto()
    LAST_CALL = auto()
    PROCESS = auto()


def _starts(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.DOTALL)


_NOTHING = re.compile(r"(?!)")

_GOOSE_ERROR = r"Ran into this error\b.*Please retry if you think this is a transient[^\n]*$"
_GOOSE_EMPTY = r"The model returned an empty response\. Please resend"
_GOOSE_CUT = r"Response stopped because the model reached its output-token limit\."
_HERMES_ERROR = r"API call failed after \d+ retries: "
_HERMES_EMPTY = "⚠️ No reply: the model returned"
_LIMIT_NOTICES = (
    r"You['’]ve (?:hit|reached) your (?:(?!rate)[\w-]+ ){0,2}limit(?=\s*(?:$|[.·∙!]))",
    r"(?:Claude (?:AI )?usage|\d+-hour|Weekly|Session) limit reached",
    r"Credit balance is too low",
    r"(?:Invalid API key|Not logged in) · Please run /login",
)

_ANY_ERROR = _starts(_GOOSE_ERROR, _HERMES_ERROR)
_ANY_UNBILLED = _starts(
    *_LIMIT_NOTICES, "exceeded retry limit, last status", r"API Error: [45]\d\d"
)
_ANY_FILLER = _starts(_GOOSE_EMPTY, _GOOSE_CUT, _HERMES_EMPTY)
ANY_ERROR_TEXT = _starts(
    _ANY_ERROR.pattern, _ANY_UNBILLED.pattern, r"API Error\b", r"HTTP [45]\d\d: "
)
"""What is taken for an error, whoever the agent is, when a prompt did not end normally."""
_ANY_ASIDE = _starts("Warning: Model metadata for ")


_READS = "reading, and commands that it judges to be read-only"
_EVERYTHING = "everything"
_UNLESS_A_MODEL_OBJECTS = "everything that a second model judges to be safe"


def _never(message: Message) -> None:
    return None


@dataclass(frozen=True)
class Quirks:
    """The defaults suit an agent that we do not know, which may be a known one renamed."""

    label: str = "the agent"
    command: tuple[str, ...] = ()
    install: str = ""
    keys: tuple[str, ...] = ()
    """The variables in which it looks for a model key."""
    login: str = "run the agent's own login command"
    login_command: tuple[str, ...] = ()
    env: dict[str, str] = field(default_factory=dict)
    """Set unless the roster says otherwise."""

    counting: Counting = Counting.TURN
    mcp_tool: Callable[[Message], str] = extensions.named_by_title
    """Names a tool call `server/tool` if it goes to an MCP server."""
    signals_failure: Callable[[Message], bool] = extensions.codex_failed
    """Spots the session update after which any text is an error message."""
    errors: re.Pattern[str] = _ANY_ERROR
    """Error messages that come as ordinary text."""
    unbilled_errors: re.Pattern[str] = _ANY_UNBILLED
    """The same, in words that a model might use too. They count if no tokens were reported."""
    fillers: re.Pattern[str] = _ANY_FILLER
    """The agent's own words where the model gave none."""
    asides: re.Pattern[str] = _ANY_ASIDE
    """Chunks without a message id that are no part of the answer."""
    loads_any_id: bool = False
    """`session/load` succeeds for a session that it has never heard of."""

    has_own_sandbox: bool = False
    """It runs each command in a bubblewrap of its own, which needs user namespaces."""
    replays_late: bool = True
    """It may go on replaying history after its response to `session/load`."""
    standard_call: Callable[[Message], Message] = dict
    """Rewrites a tool call's update so that its kind, command and diff are where ACP has them."""
    addresses_user: Callable[[Message], bool | None] = _never
    """Spots a chunk that is meant for people, even if tool calls follow it."""
    needless_requests: tuple[str, ...] = ()
    """Requests that it sends without our offering them, and loses nothing by our refusing."""

    # Metering, and what is switched off because it cannot be metered.
    reports_cost: bool | None = None
    """None if that depends on its set-up, or is unknown."""
    omits_thought_tokens: bool = False
    """Its output and total leave out `thoughtTokens`, which are billed as output."""
    reports_each_call: bool = False
    """It sends one `usage_update` for each model call, with that call's tokens."""
    least_context: int = 0
    """What a model call counts as, until the agent has first reported the size of its context."""
    is_unmetered: Callable[[Message], bool | None] = _never
    """Spots a tool call that starts a subagent whose work is not reported."""
    json_env: Mapping[str, Message] = field(default_factory=dict)
    """Settings to add to variables that hold JSON, unless the roster sets the same key."""
    session_meta: Message = field(default_factory=dict)
    """The `_meta` with which each session is opened."""
    session_calls: tuple[tuple[str, Message], ...] = ()
    """Requests to make in each session before its first prompt."""

    # Work that nobody prompted.
    signal: Callable[[Message], Signal | None] = _never
    background_jobs: Callable[[Message], int | None] = _never
    wake_up: Callable[[Message], float | None] = _never
    ends_own_work: tuple[str, Message] | None = None
    """The request that ends such work for good, if a cancel only interrupts it."""
    foreground_env: Mapping[str, str | Message] = field(default_factory=dict)
    """Switches such work off, for a session that ends with its prompt."""

    # Permissions.
    unasked: Mapping[str, str] = field(default_factory=dict)
    """What it does without asking, by mode. The first is the mode that it starts in."""
    asking_modes: tuple[str, ...] = ()
    """The modes in which it asks. The first is the one to switch to."""
    asking_env: Mapping[str, Message] = field(default_factory=dict)
    """Makes it ask, if it has no mode for that."""
    unasked_when_asking: str | None = None
    """What it does without asking in any mode, once it has `asking_env`."""

    # `beekeep attach`.
    terminal: tuple[str, ...] = ()
    """With these arguments and a session's id, its program opens that session for a person."""

    addresses: tuple[str, ...] = ()
    """The variables that name another server for its keys, such as a company's gateway."""
    warm_up_command: str = ""
    """A slash command that calls no model, and makes an empty session's first prompt quicker."""

    @property
    def model_variables(self) -> tuple[str, ...]:
        """What a new roster passes on. Without its address, a key would go to the wrong server."""
        return (*self.keys, *self.addresses)


KNOWN = {
    "@agentclientprotocol/claude-agent-acp": Quirks(
        "Claude",
        ("claude-agent-acp",),
        # With no version, npm on Node 20 picks an old adapter without a word.
        install="npm install -g @agentclientprotocol/claude-agent-acp@0.101.0",
        keys=("ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"),
        addresses=("ANTHROPIC_BASE_URL",),
        login="run `claude` and then `/login`",
        login_command=("claude", "/login"),
        terminal=("--cli", "--resume"),
        # The account's connectors, such as mail, come with the login whatever the home is.
        # Without its to-do tools, which newer models do not get, it reports no plan.
        env={"ENABLE_CLAUDEAI_MCP_SERVERS": "false", "CLAUDE_CODE_ENABLE_TODO_TOOLS": "true"},
        mcp_tool=extensions.named_by_claude,
        errors=_NOTHING,
        fillers=_starts(r"API Error: Claude's response exceeded"),
        replays_late=False,
        reports_cost=True,
        session_meta={
            "claudeCode": {
                "options": {
                    "promptSuggestions": False,
                    "disallowedTools": ["Workflow", "RemoteTrigger", "CronCreate"],
                },
                "emitRawSDKMessages": [{"type": "system", "subtype": "background_tasks_changed"}],
            }
        },
        signal=extensions.claude_signal,
        background_jobs=extensions.claude_background_jobs,
        wake_up=extensions.claude_wake_up,
        foreground_env={
            "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1",
            "CLAUDE_CODE_DISABLE_CRON": "1",
        },
        unasked={
            "auto": _UNLESS_A_MODEL_OBJECTS,
            "default": _READS,
            "plan": _READS,
            "acceptEdits": f"edits and file commands in its folder, {_READS}",
            "bypassPermissions": _EVERYTHING,
        },
        asking_modes=("default", "plan"),
    ),
    "@agentclientprotocol/codex-acp": Quirks(
        "Codex",
        ("codex-acp",),
        install="npm install -g @agentclientprotocol/codex-acp@2.13.0",
        keys=("OPENAI_API_KEY", "CODEX_API_KEY"),
        login="run `codex login`",
        login_command=("codex", "login"),
        terminal=("cli", "resume"),
        env={"CODEX_ACP_PROMPT_SUGGESTIONS": "false"},
        mcp_tool=extensions.named_by_codex,
        errors=_NOTHING,
        fillers=_NOTHING,
        asides=_starts("Warning: "),
        has_own_sandbox=True,
        replays_late=False,
        addresses_user=extensions.is_codex_message_to_user,
        reports_cost=False,
        reports_each_call=True,
        least_context=5000,
        json_env={
            "CODEX_CONFIG": {
                "agents": {"enabled": False},  # a subagent's calls and commands are not reported
                # Left alone, it starts a turn without any MCP server that is slow to answer.
                "mcp_optional_startup_grace_ms": 30_000,
                "tools": {"update_plan": {"enabled": True}},  # or it reports no plan
            }
        },
        # A goal is stored with its session, and would start again whenever that is restored.
        ends_own_work=("_session/goal", {"action": "clear"}),
        signal=extensions.codex_signal,
        foreground_env={"CODEX_CONFIG": {"features": {"goals": False}}},
        unasked={
            "agent": f"any change in its folder, and outside it {_UNLESS_A_MODEL_OBJECTS}",
            "read-only": "any command that writes nothing and uses no network",
            "workspace-write": "any command or edit that stays in its folder and off the network",
            "agent-full-access": _EVERYTHING,
        },
        asking_modes=("read-only",),
    ),
    "goose": Quirks(
        "goose",
        ("goose", "acp", "--with-builtin", "developer"),
        keys=("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GOOSE_PROVIDER", "GOOSE_MODEL"),
        addresses=("ANTHROPIC_HOST", "OPENAI_HOST", "OPENAI_BASE_URL"),
        login="run `goose configure`",
        login_command=("goose", "configure"),
        terminal=("session", "--resume", "--history", "--session-id"),
        env={"GOOSE_DISABLE_SESSION_NAMING": "true"},
        counting=Counting.LAST_CALL,
        mcp_tool=extensions.named_by_goose,
        unbilled_errors=_starts(*_LIMIT_NOTICES, r"Ran into this error\b"),
        replays_late=False,
        standard_call=extensions.standard_goose_call,
        reports_cost=False,
        # Subagents of `summon` run commands unasked, and the manager could bring it back.
        session_calls=tuple(
            ("_goose/unstable/session/extensions/remove", {"extensionKey": key})
            for key in ("summon", "extensionmanager")
        ),
        unasked={
            "auto": _EVERYTHING,
            "approve": "nothing",
            "chat": "nothing",
            "smart_approve": "whatever a second model judges to be read-only",
        },
        asking_modes=("approve", "chat"),
        # This sets its count of tokens to 0. With no count, it takes 0.3 s to load a tokenizer.
        warm_up_command="clear",
    ),
    "gemini-cli": Quirks(
        "Gemini",
        ("gemini", "--acp"),
        install="npm install -g @google/gemini-cli@0.72.0",
        keys=("GEMINI_API_KEY",),
        addresses=("GOOGLE_GEMINI_BASE_URL",),
        login="run `gemini` and then `/auth`",
        login_command=("gemini",),
        terminal=("--resume",),
        env={"GEMINI_CLI_TRUST_WORKSPACE": "true"},  # or it starts no MCP server, not even ours
        mcp_tool=extensions.named_by_gemini,
        errors=_NOTHING,
        fillers=_NOTHING,
        standard_call=extensions.standard_gemini_call,
        reports_cost=False,
        omits_thought_tokens=True,
        reports_each_call=True,
        unasked={
            "default": _READS,
            "plan": _READS,
            "autoEdit": f"edits, {_READS}",
            "yolo": _EVERYTHING,
        },
        asking_modes=("default", "plan"),
    ),
    "OpenCode": Quirks(
        "OpenCode",
        ("opencode", "acp"),
        install="npm install -g opencode-ai@1.19.5",
        keys=("ANTHROPIC_API_KEY", "OPENAI_API_KEY"),
        addresses=("ANTHROPIC_BASE_URL", "OPENAI_BASE_URL"),
        login="run `opencode auth login`",
        login_command=("opencode", "auth", "login"),
        terminal=("--session",),
        counting=Counting.LAST_CALL,
        errors=_NOTHING,
        fillers=_NOTHING,
        replays_late=False,
        least_context=5000,  # its own instructions and tools
        is_unmetered=extensions.is_opencode_subtask,  # a slash command starts one despite the rule
        needless_requests=("fs/write_text_file",),  # it writes the file itself as well
        json_env={
            "OPENCODE_PERMISSION": {"task": "deny"},  # a subagent's calls are not reported
            "OPENCODE_CONFIG_CONTENT": {"agent": {"title": {"disable": True}}},
        },
        unasked={"build": "everything in its folder", "plan": "reading, and any command"},
        asking_env={"OPENCODE_PERMISSION": dict.fromkeys(("bash", "edit", "webfetch"), "ask")},
        unasked_when_asking="reading in its folder, and the tools of MCP servers",
    ),
    "hermes-agent": Quirks(
        "Hermes",
        ("hermes-acp",),
        keys=("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "OPENROUTER_API_KEY"),
        counting=Counting.PROCESS,
        unbilled_errors=_starts(*_LIMIT_NOTICES, r"HTTP [45]\d\d: "),
        loads_any_id=True,
        reports_cost=False,
    ),
}


def quirks_of(initialized: object) -> Quirks:
    """Look an agent up by the result of its `initialize`."""
    name = dig_text(initialized, "agentInfo", "name") or dig_text(initialized, "info", "name")
    return KNOWN.get(name, Quirks())


def quirks_for(command: Sequence[str]) -> Quirks:
    """Look an agent up by its program's name, also behind a wrapper such as `npx` or `sudo`."""
    for word in command:
        program = word.rpartition("/")[2].partition("@")[0]
        for name, quirks in KNOWN.items():
            if program in (quirks.command[0], name):
                return quirks
    return Quirks()


def terminal_command(command: Sequence[str], session: str) -> list[str] | None:
    """Return the command that opens a session in the agent's own terminal program, if any."""
    for count, word in enumerate(command, 1):
        if arguments := quirks_for([word]).terminal:
            return [*command[:count], *arguments, session]
    return None
