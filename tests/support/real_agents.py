"""Real ACP agents as they are installed. Each is only pointed at the scripted model on loopback,
and told not to call home."""

import json
from pathlib import Path

from beekeep.proxy.quirks import quirks_for
from tests.support.network import has_only_loopback
from tests.support.tools import program

PROGRAMS = {
    "Claude": "claude-agent-acp",
    "Codex": "codex-acp",
    "goose": "goose",
    "Gemini": "gemini",
    "OpenCode": "opencode",
}


def _claude(home, url):
    return {
        "ANTHROPIC_API_KEY": "dummy",
        "ANTHROPIC_BASE_URL": url,
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    }


def _codex(home, url):
    (home / ".codex").mkdir()
    (home / ".codex/config.toml").write_text(f'openai_base_url = "{url}/v1"\n')
    return {"OPENAI_API_KEY": "dummy"}


def _goose(home, url):
    return {
        "OPENAI_API_KEY": "dummy",
        "OPENAI_HOST": url,
        "GOOSE_PROVIDER": "openai",
        "GOOSE_MODEL": "mock",
    }


def _gemini(home, url):
    return {"GEMINI_API_KEY": "dummy", "GOOGLE_GEMINI_BASE_URL": url}


def _opencode(home, url):
    model = {"limit": {"context": 200_000, "output": 8000}, "cost": {"input": 1, "output": 1}}
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1", "apiKey": "dummy"},
        "models": {"mock": model, "other": model},
    }
    config = {"model": "mock/mock", "enabled_providers": ["mock"], "provider": {"mock": provider}}
    (home / ".config/opencode").mkdir(parents=True)
    (home / ".config/opencode/opencode.json").write_text(json.dumps(config))
    downloads = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
    return {f"OPENCODE_DISABLE_{each}": "1" for each in downloads} | {"npm_config_offline": "true"}


def point_at_model(name, home, url):
    """Write the agent's settings in `home`, and return its variables."""
    assert has_only_loopback(), "it could call home"
    setters = (_claude, _codex, _goose, _gemini, _opencode)
    return dict(zip(PROGRAMS, setters, strict=True))[name](home, url)


def set_up(name, home, url):
    """Return the agent's command and its whole environment, for a roster that a test writes."""
    home.mkdir()
    command = [program(PROGRAMS[name]), *quirks_for([PROGRAMS[name]]).command[1:]]
    path = f"{Path(program('node')).parent}:/usr/bin:/bin"
    return command, {**point_at_model(name, home, url), "HOME": str(home), "PATH": path}
