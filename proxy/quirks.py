"""Everything that is specific to one agent, in one table. Each entry follows recorded traffic."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from .frames import Message, dig, dig_text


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
_ANY_LIMIT = _starts(*_LIMIT_NOTICES, "exceeded retry limit, last status")
_ANY_FILLER = _starts(_GOOSE_EMPTY, _GOOSE_CUT, _HERMES_EMPTY)
_ANY_ASIDE = _starts("Warning: Model metadata for ")


def _named_by_title(call: Message) -> str:
    # A shell call's title is its command, which the model chooses, so it proves nothing.
    title = dig_text(call, "title") if call.get("kind") in (None, "other") else ""
    found = re.fullmatch(r"(?:mcp__)?(chat)(?:__|_|: )(\w+(?: \w+){0,3})", title)
    return f"{found[1]}/{found[2].replace(' ', '_')}" if found else ""


def _named_by_claude(call: Message) -> str:
    name = dig_text(call, "_meta", "claudeCode", "toolName")
    return name.removeprefix("mcp__").replace("__", "/", 1) if name.startswith("mcp__") else ""


def _named_by_codex(call: Message) -> str:
    if dig(call, "_meta", "is_mcp_tool_call") is not True:
        return ""
    return f"{dig_text(call, 'rawInput', 'server')}/{dig_text(call, 'rawInput', 'tool')}"


def _named_by_goose(call: Message) -> str:
    return dig_text(call, "_meta", "goose", "toolCall", "toolName").replace("__", "/", 1)


def _codex_failed(update: Message) -> bool:
    return dig_text(update, "_meta", "codex", "threadStatus", "type") == "systemError"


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
    has_own_sandbox: bool = False
    """It runs each command in a bubblewrap of its own, which needs user namespaces."""

    counting: Counting = Counting.TURN
    mcp_tool: Callable[[Message], str] = _named_by_title
    """Names a tool call `server/tool` if it goes to an MCP server."""
    signals_failure: Callable[[Message], bool] = _codex_failed
    """Spots the session update after which any text is an error message."""
    errors: re.Pattern[str] = _ANY_ERROR
    """Error messages that come as ordinary text."""
    unbilled_errors: re.Pattern[str] = _ANY_LIMIT
    """The same, in words that a model might use too. They count if no tokens were reported."""
    fillers: re.Pattern[str] = _ANY_FILLER
    """The agent's own words where the model gave none."""
    asides: re.Pattern[str] = _ANY_ASIDE
    """Chunks without a message id that are no part of the answer."""
    loads_any_id: bool = False
    """`session/load` succeeds for a session that it has never heard of."""


KNOWN = {
    "@agentclientprotocol/claude-agent-acp": Quirks(
        "Claude",
        ("claude-agent-acp",),
        install="npm install -g @agentclientprotocol/claude-agent-acp",
        keys=("ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"),
        login="run `claude` and then `/login`",
        login_command=("claude", "/login"),
        # The account's connectors, such as mail, come with the login whatever the home is.
        env={"ENABLE_CLAUDEAI_MCP_SERVERS": "false"},
        mcp_tool=_named_by_claude,
        errors=_NOTHING,
        fillers=_starts(r"API Error: Claude's response exceeded"),
    ),
    "@agentclientprotocol/codex-acp": Quirks(
        "Codex",
        ("codex-acp",),
        install="npm install -g @agentclientprotocol/codex-acp",
        keys=("OPENAI_API_KEY", "CODEX_API_KEY"),
        login="run `codex login`",
        login_command=("codex", "login"),
        has_own_sandbox=True,
        mcp_tool=_named_by_codex,
        errors=_NOTHING,
        fillers=_NOTHING,
        asides=_starts("Warning: "),
    ),
    "goose": Quirks(
        "goose",
        ("goose", "acp", "--with-builtin", "developer"),
        keys=("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GOOSE_PROVIDER", "GOOSE_MODEL"),
        login="run `goose configure`",
        login_command=("goose", "configure"),
        counting=Counting.LAST_CALL,
        mcp_tool=_named_by_goose,
        unbilled_errors=_starts(*_LIMIT_NOTICES, r"Ran into this error\b"),
    ),
    "OpenCode": Quirks(
        "OpenCode",
        ("opencode", "acp"),
        install="npm install -g opencode-ai",
        keys=("ANTHROPIC_API_KEY", "OPENAI_API_KEY"),
        login="run `opencode auth login`",
        login_command=("opencode", "auth", "login"),
        counting=Counting.LAST_CALL,
        errors=_NOTHING,
        fillers=_NOTHING,
    ),
    "hermes-agent": Quirks(
        "Hermes",
        ("hermes-acp",),
        keys=("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "OPENROUTER_API_KEY"),
        counting=Counting.PROCESS,
        unbilled_errors=_starts(*_LIMIT_NOTICES, r"HTTP [45]\d\d: "),
        loads_any_id=True,
    ),
}


def quirks_of(initialized: object) -> Quirks:
    """Look an agent up by the result of its `initialize`."""
    name = dig_text(initialized, "agentInfo", "name") or dig_text(initialized, "info", "name")
    return KNOWN.get(name, Quirks())


def quirks_for(command: Sequence[str]) -> Quirks:
    """Look an agent up by its program's name."""
    program = command[0].rpartition("/")[2]
    return next((quirks for quirks in KNOWN.values() if quirks.command[0] == program), Quirks())
