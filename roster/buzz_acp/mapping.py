"""What one buzz-acp process's settings become."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from ...common.errors import ConfigError
from ...common.redaction import Redactor
from ...common.units import DAY, HOUR, MINUTE, format_duration, parse_count
from ...relay.attestation import parse_attestation
from ...relay.keys import SecretKey, parse_pubkey
from ..source import read_text
from .files import read_rules
from .rules import listen_rule

T = TypeVar("T")

_LIMITS = {"AGENTS": "sessions", "CONTEXT_MESSAGE_LIMIT": "history"}
_TIMES = {
    **dict.fromkeys(("TURN_TIMEOUT", "IDLE_TIMEOUT"), "silence_timeout"),
    "MAX_TURN_DURATION": "turn_timeout",
    "IDLE_POOL_SLEEP": "session_idle",
}
_PERMISSIONS: dict[str, dict[str, Any]] = {
    "bypasspermissions": {"permissions": "allow"},
    "default": {"permissions": "ask"},
    "auto": {"permissions": "ask", "mode": "auto"},
    "acceptedits": {"permissions": "ask", "allow_kinds": ["read", "search", "edit"]},
    "dontask": {"permissions": "deny"},
    "plan": {"permissions": "deny", "mode": "plan"},
}
_NO_EQUAL = {
    "ALLOWED_RESPOND_TO": "only the roster sets `respond_to`",
    "BASE_PROMPT_FILE": "beekeep briefs agents itself; put your own words in the persona",
    "DEDUP": "no request is ever dropped",
    "EXIT_AFTER_INACTIVITY": "idle sessions close, and the bridge stays",
    "INITIAL_MESSAGE": "put it in the persona",
    "KINDS": "messages and forum posts start turns, and no other kind does",
    "MAX_TURNS_PER_SESSION": "a session lasts for its thread; see `!reset`",
    "NO_IGNORE_SELF": "an agent never answers itself",
    "PERSONA_PACK": "copy the persona's text into a file, and name that in `prompt`",
    "SESSION_POLICY": "a session is always one thread, or one DM",
    "BUZZ_API_TOKEN": "it is a login to the relay, which no agent is given",
    "BUZZ_AGENT_REQUIRE_REPLY": "beekeep posts the answer, so the agent needs no reminder to",
}
_ALWAYS_SO = ("LAZY_POOL",)
_NOT_THE_AGENTS = ("RUST_LOG", "RUST_BACKTRACE")
_SET_BY_DESKTOP = ("BUZZ_MANAGED_AGENT", "BUZZ_MANAGED_AGENT_START_NONCE")
_CONNECTION = ("BUZZ_PRIVATE_KEY", "BUZZ_RELAY_URL", "BUZZ_AUTH_TAG")


@dataclass
class Imported:
    key: SecretKey
    relay: str
    table: dict[str, Any] = field(default_factory=dict)
    owner: str | None = None
    allowed: list[str] = field(default_factory=list)
    persona: str = ""
    heartbeat: dict[str, str] | None = None
    variables: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    started_by_desktop: bool = False


def convert(path: Path, environment: dict[str, str], rules: list[Path]) -> Imported:
    return _Converter(path, environment, rules).run()


class _Converter:
    """Takes each setting out as it is used, so that what is left can be listed."""

    def __init__(self, path: Path, environment: dict[str, str], rules: list[Path]) -> None:
        self._path, self._rules = path, rules
        given = {name: value for name, value in environment.items() if value}
        self._left = {k.removeprefix("BUZZ_ACP_"): v for k, v in given.items() if _is_setting(k)}
        self._others = {k: v for k, v in given.items() if not _is_setting(k)}
        if older_spelling := self._left.pop("PRIVATE_KEY", None):
            self._left.setdefault("BUZZ_PRIVATE_KEY", older_spelling)
        self._folder = Path(self._others.get("PWD", path.parent))
        if (key := self._parsed("BUZZ_PRIVATE_KEY", SecretKey.parse)) is None:
            raise ConfigError(f"{path} sets no BUZZ_PRIVATE_KEY", remedy="Give the file that does")
        self._out = Imported(key, self._left.pop("BUZZ_RELAY_URL", "ws://localhost:3000"))
        self._out.started_by_desktop = not given.keys().isdisjoint(_SET_BY_DESKTOP)

    def run(self) -> Imported:
        out, channels = self._out, self._list("CHANNELS")
        self._program()
        self._access()
        self._conduct()
        self._prompts(channels)
        self._listening(channels)
        for name in self._left.keys() - {*_ALWAYS_SO, *_SET_BY_DESKTOP}:
            self._remark(name, _NO_EQUAL.get(name, "beekeep has no such setting"))
        out.table = {key: value for key, value in out.table.items() if value not in (None, [], {})}
        out.remarks.sort()
        return out

    def _program(self) -> None:
        table, others = self._out.table, self._others
        program = self._left.pop("AGENT_COMMAND", "goose")
        arguments = self._list("AGENT_ARGS") or ["acp"]
        speaks_only_acp = program.endswith(("-acp", "buzz-agent"))  # buzz-acp drops `acp` too
        table["command"] = [
            program,
            *([] if speaks_only_acp and arguments == ["acp"] else arguments),
        ]
        table["model"], table["effort"] = (
            self._left.pop(n, None) for n in ("MODEL", "EFFORT_LEVEL")
        )
        table["workdir"], table["home"] = others.pop("PWD", None), others.pop("HOME", None)
        if "$" not in (path := others.pop("PATH", "$")):
            table["env"] = {"PATH": path}
        masked = Redactor(self._out.key.reveal())
        for name, value in others.items():
            if masked(value.lower()) != value.lower():
                self._remark(name, "it holds a Nostr key, which no agent is given")
            elif name not in _NOT_THE_AGENTS:
                self._out.variables[name] = value
        if "buzz" in Path(server := self._left.pop("MCP_COMMAND", "")).name:
            self._remark(
                "MCP_COMMAND", "it needs the agent's key; the `chat` tools stand in for it"
            )
        elif server:
            table["mcp_servers"] = {"tools": {"command": [server]}}

    def _access(self) -> None:
        out = self._out
        tag = self._parsed("BUZZ_AUTH_TAG", lambda text: parse_attestation(text, out.key.pubkey))
        owner = self._parsed("AGENT_OWNER", parse_pubkey)
        out.owner, out.table["auth_tag"] = tag[1] if tag else owner, tag and list(tag)
        if tag and self._is_on("RELAY_OBSERVER"):
            out.table["activity_frames"] = True
        listed = self._parsed(
            "RESPOND_TO_ALLOWLIST", lambda text: list(map(parse_pubkey, _split(text)))
        )
        mode = self._choice("RESPOND_TO", ["owneronly", "allowlist", "anyone", "nobody"])
        out.table["respond_to"] = {"allowlist": "people", "anyone": "anyone"}.get(mode, "owners")
        out.allowed = (listed or []) if mode == "allowlist" else []
        if mode in ("allowlist", "anyone"):
            self._remark("RESPOND_TO", "it now holds for DMs too, which were for the owner alone")
        else:
            self._remark("RESPOND_TO", 'of other agents, only those with "owners" too can ask it')
        if mode == "nobody":
            self._remark("RESPOND_TO", "owners can always ask")
        if out.owner is None:
            self._remark("AGENT_OWNER", "it is not set, so add yourself under [people] as an owner")

    def _conduct(self) -> None:
        table = self._out.table
        table |= _PERMISSIONS[self._choice("PERMISSION_MODE", list(_PERMISSIONS))]
        handling = self._choice(
            "MULTIPLE_EVENT_HANDLING", ["steer", "queue", "interrupt", "ownerinterrupt"]
        )
        table["steer"] = None if handling == "steer" else False
        if handling.endswith("interrupt"):
            self._remark("MULTIPLE_EVENT_HANDLING", "follow-ups queue; `!stop` interrupts")
        is_forgetful = self._is_on("NO_MEMORY") or self._left.pop("MEMORY", "") == "false"
        table["notes"] = False if is_forgetful else None
        counts = {key: n for name, key in _LIMITS.items() if (n := self._number(name))}
        table["limits"] = counts | {
            key: f"{n}s" for name, key in _TIMES.items() if (n := self._number(name))
        }

    def _prompts(self, channels: list[str]) -> None:
        out = self._out
        out.persona = "\n\n".join(
            filter(None, map(self._text, ("SYSTEM_PROMPT", "TEAM_INSTRUCTIONS")))
        )
        if "buzz messages" in out.persona or "buzz mem" in out.persona:
            self._remark(
                "SYSTEM_PROMPT", "it speaks of the `buzz` command: take that out of the persona"
            )
        every, text = self._number("HEARTBEAT_INTERVAL"), self._text("HEARTBEAT_PROMPT")
        if every and not text:
            self._remark(
                "HEARTBEAT_INTERVAL", "it has no prompt, and missed mentions are found without one"
            )
        elif every:
            seconds = min(_CRONS, key=lambda each: abs(each - every))
            out.heartbeat = {
                "cron": _CRONS[seconds],
                "channel": (channels or ["ops"])[0],
                "text": text,
            }
            where = f"a schedule, every {format_duration(seconds)}, in {out.heartbeat['channel']}"
            self._remark("HEARTBEAT_INTERVAL", f"it is now {where}: add the service's key there")

    def _listening(self, channels: list[str]) -> None:
        mode, listen = self._choice("SUBSCRIBE", ["mentions", "all", "config"]), []
        file = self._folder / self._left.pop("CONFIG", "buzz-acp.toml")
        if self._is_on("NO_MENTION_FILTER") or mode == "all":
            listen.append({"channels": channels} if channels else {})
        if channels:
            self._remark("CHANNELS", "mentions are answered in each channel that the agent is in")
        given = [each for each in self._rules if each.name == file.name] or self._rules
        for path in ([file] if file.exists() or not given else given) if mode == "config" else ():
            for rule in read_rules(path):
                try:
                    listen += [found] if (found := listen_rule(rule)) is not None else []
                except ValueError as lost:
                    self._out.remarks.append(
                        f"the rule {json.dumps(str(rule.get('name')))}: {lost}"
                    )
        self._out.table["listen"] = listen

    def _remark(self, name: str, text: str) -> None:
        is_whole = name.startswith("BUZZ_") or name in self._others
        self._out.remarks.append(f"{name if is_whole else 'BUZZ_ACP_' + name}: {text}")

    def _parsed(self, name: str, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(self._left.pop(name)) if name in self._left else None
        except ValueError as error:
            raise ConfigError(f"{self._path}: {name} is wrong", remedy=str(error)) from None

    def _choice(self, name: str, choices: list[str]) -> str:
        """The first is the default."""

        def parse(text: str) -> str:
            if (word := text.lower().replace("-", "").replace("_", "")) in choices:
                return word
            raise ValueError("Give a value that buzz-acp takes")

        return self._parsed(name, parse) or choices[0]

    def _number(self, name: str) -> int | None:
        return self._parsed(name, lambda text: parse_count(text, least=0))

    def _list(self, name: str) -> list[str]:
        return _split(self._left.pop(name, ""))

    def _is_on(self, name: str) -> bool:
        return self._left.pop(name, "false").lower() not in ("false", "0", "no", "off")

    def _text(self, name: str) -> str:
        from_file = self._parsed(
            f"{name}_FILE", lambda f: read_text(self._folder / Path(f).expanduser())
        )
        return (self._left.pop(name, "") or from_file or "").strip()


_CRONS = {
    **{MINUTE * n: f"*/{n} * * * *" for n in (1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30)},
    **{HOUR * n: f"0 */{n} * * *" for n in (1, 2, 3, 4, 6, 8, 12)},
    DAY: "0 0 * * *",
}


def _is_setting(name: str) -> bool:
    """Other variables are the agent's own, even those that start with BUZZ_."""
    is_listed = name.startswith("BUZZ_") and name in (*_CONNECTION, *_SET_BY_DESKTOP, *_NO_EQUAL)
    return is_listed or name.startswith("BUZZ_ACP_")


def _split(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]
