"""Jira's REST API. This is the only module that uses the `jira` package.

By default the package sends a POST again after a dropped connection, which duplicates issues;
sleeps through a 429; has no timeout; and raises after a create whose follow-up read fails.
Every method here blocks, and makes each request once.
"""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from email.utils import parsedate_to_datetime
from ssl import SSLCertVerificationError
from typing import Any, TypeVar
from urllib.parse import urlsplit

import anyio
import requests
from jira import JIRA, JIRAError
from urllib3.exceptions import ConnectTimeoutError, ProxyError, SSLError

from ...bridge.external_actions import ActionError, NotNow, Rejected, Unclear
from ...common import clock
from ...common.logs import log
from ...common.text import one_line
from ...common.units import HOUR, is_loopback
from ...proxy.frames import dig, dig_text
from ...roster.schema import JiraTable

TIMEOUT_S = 30
_MAX_PAGES = 20

Json = dict[str, Any]
T = TypeVar("T")


class Jira:
    """One Jira site, with its token. A failure is raised as Rejected, NotNow or Unclear."""

    def __init__(self, rules: JiraTable, token: str) -> None:
        self.rules = rules
        self.quiet_until = 0.0
        """After a 429 no request is made before this."""
        self._token = token

    def get(self, path: str, **params: object) -> Any:
        """Read through version 2, which gives plain text on Cloud too."""
        with self._client("2") as client:
            # The package's public methods first ask for server info, and lack Cloud's newer routes.
            return client._get_json(path, params)

    def pages(self, path: str, cloud_key: str) -> list[Json]:
        found: list[Json] = []
        for _ in range(_MAX_PAGES):
            page = self.get(path, startAt=len(found), maxResults=100)
            items = listed(page, cloud_key) or listed(page, "values")
            found += items
            total = dig(page, "total")
            if not items or not isinstance(total, int) or len(found) >= total:
                break
        return found

    def search(self, jql: str, fields: str, limit: int) -> list[Json]:
        path = "search/jql" if self.rules.is_cloud else "search"
        return listed(self.get(path, jql=jql, fields=fields, maxResults=limit), "issues")

    def create(self, fields: Json) -> str:
        with self._client("3" if self.rules.is_cloud else "2") as client:
            return one_line(str(client.create_issue(fields, prefetch=False).key), 300)

    def comment(self, issue: str, body: Any) -> None:
        with self._client("3" if self.rules.is_cloud else "2") as client:
            client.add_comment(issue, body)

    @contextmanager
    def _client(self, version: str) -> Iterator[JIRA]:
        """Connect anew: a reused connection that Jira had closed would look like a lost reply."""
        rules = self.rules
        if clock.now() < self.quiet_until:
            raise NotNow("Jira has asked us to wait (HTTP 429)")
        client = JIRA(
            rules.url,
            {"rest_api_version": version},
            basic_auth=(rules.email, self._token) if rules.email else None,
            token_auth=None if rules.email else self._token,
            get_server_info=False,
            logging=False,
            max_retries=0,
            timeout=TIMEOUT_S,
        )
        client._session.max_redirects = 0
        client._session.trust_env = not is_loopback(urlsplit(rules.url).hostname or "")
        try:
            with closing(client):
                yield client
        except JIRAError as error:
            raise self._answered(error.response) from None
        except requests.TooManyRedirects:
            raise Rejected("Jira redirects elsewhere: check `jira.url`") from None
        except (requests.RequestException, ValueError, TypeError, AttributeError) as error:
            if _never_connected(error):
                raise NotNow(f"Jira cannot be reached ({type(error).__name__})") from None
            raise Unclear(f"no usable reply came from Jira ({type(error).__name__})") from None

    def _answered(self, response: requests.Response | None) -> ActionError:
        if response is None:
            return Unclear("no reply came from Jira")
        status, wait = response.status_code, _retry_after(response)
        if status == 429 or wait:
            self.quiet_until = clock.now() + (wait or 10)
        if status == 429:
            return NotNow("Jira has asked us to wait (HTTP 429)")
        if status == 401:
            return NotNow("Jira does not accept the token (HTTP 401): renew `jira.token_file`")
        if 400 <= status < 500 and status != 408:
            return Rejected(_reasons(response) or f"HTTP {status}")
        return Unclear(f"Jira answered HTTP {status}")


async def in_thread(work: Callable[[], T]) -> T:
    """Run work that uses Jira. An exception caused by an odd reply fails only this call."""
    try:
        return await anyio.to_thread.run_sync(work, abandon_on_cancel=True)
    except ActionError:
        raise
    except Exception as fault:
        log.exception("jira.fault")
        raise Unclear(f"beekeep could not use Jira's reply ({type(fault).__name__})") from None


def listed(value: object, *path: str) -> list[Json]:
    items = dig(value, *path)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def name_of(value: object) -> str:
    return next(
        filter(None, (dig_text(value, key) for key in ("displayName", "name", "value"))), ""
    )


def _never_connected(error: Exception) -> bool:
    """urllib3 wraps a TLS or proxy error alike, whether it came before the request or after."""
    cause = getattr(error.args[0], "reason", None) if error.args else None
    if isinstance(cause, ProxyError):
        cause = cause.original_error
    if isinstance(cause, SSLError) and cause.args:
        cause = cause.args[0]
    return isinstance(
        cause, ConnectTimeoutError | SSLCertVerificationError
    )  # or refused, or no DNS


def _reasons(response: requests.Response) -> str:
    with suppress(ValueError, AttributeError, TypeError):
        body = response.json()
        by_field = [f"{field}: {text}" for field, text in (body.get("errors") or {}).items()]
        return one_line("; ".join([*(body.get("errorMessages") or []), *by_field]), 1500)
    return ""


def _retry_after(response: requests.Response) -> float:
    given = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        seconds = (
            int(given)
            if given.isdecimal()
            else parsedate_to_datetime(given).timestamp() - clock.now()
        )
        return min(max(1, seconds), HOUR)
    return 0
