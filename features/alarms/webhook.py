"""POST /hooks/uptime-kuma. Kuma never retries, so an alarm is stored before it is answered."""

import hmac
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...common import clock, steady_clock
from ...common.logs import log
from ...common.redaction import Redactor
from ...common.web import read_body
from ...ledger.database import Ledger
from ...roster.schema import AlarmsTable
from .grouping import add_alarm
from .kuma import read_alarm

MAX_BODY_BYTES = 256 * 1024
BURST = 2000
PER_SECOND = 20


@dataclass
class RateLimit:
    """A token bucket that is large enough for all of a network's monitors to fail at once."""

    left: float = BURST
    at: float = 0.0

    def take(self, now: float) -> bool:
        self.left, self.at = min(BURST, self.left + (now - self.at) * PER_SECOND), now
        allowed = self.left >= 1
        self.left -= allowed
        return allowed


def route(rules: AlarmsTable, token: str, ledger: Ledger, redact: Redactor) -> Route:
    rate_limit = RateLimit()

    async def receive(request: Request) -> Response:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        # Checked first, so that a stranger cannot use up the rate limit.
        if (
            not hmac.compare_digest(given.strip().encode(), token.encode())
            or scheme.lower() != "bearer"
        ):
            return _refusal(401, 'Add the header {"Authorization": "Bearer TOKEN"} in Kuma')
        if not rate_limit.take(clock.monotonic()):
            return _refusal(429, f"Send at most {BURST} alarms at once, then {PER_SECOND} a second")
        if (body := await read_body(request, MAX_BODY_BYTES)) is None:
            return _refusal(413, f"Send at most {MAX_BODY_BYTES // 1024} KiB")
        if (alarm := read_alarm(body, request.headers.get("content-type", ""), redact)) is None:
            return _refusal(400, "The body holds no message. Choose the preset application/json")
        await ledger.write(add_alarm, alarm, rules, steady_clock.latest())
        log.info("alarm.stored", status=alarm.status)
        return JSONResponse({"ok": True})

    return Route("/hooks/uptime-kuma", receive, methods=["POST"])


def _refusal(status: int, remedy: str) -> Response:
    log.warning("alarm.refused", status=status)
    return JSONResponse({"ok": False, "error": remedy}, status)
