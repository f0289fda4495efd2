"""Real ACP agents, set up to use only the scripted model on loopback, in a home of their own."""

import json
import shutil
from pathlib import Path

from tests.support.tools import program

CODEX_CONFIG = """
model = "mock"
model_provider = "mock"
check_for_update_on_startup = false
mcp_optional_startup_grace_ms = 30000
[analytics]
enabled = false
[feedback]
enabled = false
[features]
plugins = false
[model_providers.mock]
name = "mock"
base_url = "{url}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
request_max_retries = 0
stream_max_retries = 0
"""


def goose(home, url):
    command = [program("goose"), "acp", "--with-builtin", "developer"]
    return command, {
        "GOOSE_PROVIDER": "openai",
        "GOOSE_MODEL": "mock",
        "OPENAI_HOST": url,
        "OPENAI_API_KEY": "dummy",
        "GOOSE_MODE": "approve",
        "GOOSE_DISABLE_KEYRING": "1",
        "GOOSE_TELEMETRY_ENABLED": "false",
        "GOOSE_TELEMETRY_OFF": "1",
        "GOOSE_PROVIDER_SKIP_BACKOFF": "true",
    }


def codex(home, url):
    (home / ".codex").mkdir()
    (home / ".codex/config.toml").write_text(CODEX_CONFIG.format(url=url))
    env = {"MOCK_KEY": "dummy", "NO_BROWSER": "1", "INITIAL_AGENT_MODE": "workspace-write"}
    return [program("codex-acp")], env


def claude(home, url):
    (home / ".claude").mkdir()
    settings = {"permissions": {"defaultMode": "default"}}
    (home / ".claude/settings.json").write_text(json.dumps(settings))
    return [program("claude-agent-acp")], {
        "ANTHROPIC_BASE_URL": url,
        "ANTHROPIC_API_KEY": "dummy",
        "DISABLE_TELEMETRY": "1",
        "DISABLE_AUTOUPDATER": "1",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION": "false",
        "CLAUDE_CODE_MAX_RETRIES": "1",
    }


def set_up(name, home, url):
    """Return the agent's command and its whole environment."""
    home.mkdir()
    command, env = {"goose": goose, "codex": codex, "claude": claude}[name](home, url)
    node = Path(shutil.which("node") or "/usr/bin/node").parent
    return command, {**env, "HOME": str(home), "PATH": f"{node}:/usr/bin:/bin"}
