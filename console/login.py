"""Who may use the console: a browser on this machine that holds the token."""

import hmac
import os
import secrets
from pathlib import Path

from starlette.requests import Request

from ..common.locks import locked
from ..common.units import is_loopback
from ..roster.loading import Roster


def token_of(state_dir: Path) -> str:
    """Make it if need be. It is kept with the ledger, which the sandbox hides from agents."""
    path = state_dir / "console-token"
    state_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with locked(state_dir / "locks" / "console-token"):
        if not (path.exists() and path.read_text().strip()):
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
                file.write(secrets.token_urlsafe(32))
        return path.read_text().strip()


def address_of(roster: Roster) -> str:
    """The token goes in the fragment, which a browser sends to no server."""
    return f"{roster.file.service.console_url}#token={token_of(roster.state_dir)}"


def is_local(request: Request) -> bool:
    """The Host counts too: another site's name can be made to resolve to this machine."""
    client = request.client.host if request.client else ""
    return is_loopback(client) and is_loopback(request.url.hostname or "")


def has_token(request: Request, token: str) -> bool:
    """A header and no cookie, so that a browser never adds it to another site's request."""
    given = request.headers.get("authorization", "")
    return hmac.compare_digest(given.encode(), f"Bearer {token}".encode())
