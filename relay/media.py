"""Files attached to messages (NIP-92), fetched from the relay's own media host (Blossom)."""

import base64
import hashlib
import re
from dataclasses import dataclass

import anyio
import httpx

from ..common import clock
from .detection import Relay
from .events import Draft, Event, Kind, compact, is_hex
from .wire import Identity

MAX_BYTES = 20 * 1024 * 1024
_TIMEOUT_S = 60


class Unreadable(Exception):
    """Says why, without quoting the address."""


@dataclass(frozen=True)
class Attachment:
    url: str
    sha256: str
    name: str


def attachments_of(message: Event) -> list[Attachment]:
    found = []
    for tag in message.tags_named("imeta"):
        fields = dict(part.partition(" ")[::2] for part in tag[1:])
        url = fields.get("url", "")
        name = fields.get("filename") or url.rpartition("/")[2]
        found.append(
            Attachment(
                url, fields.get("x", ""), re.sub(r"[^\w.-]", "_", name, flags=re.ASCII)[-80:]
            )
        )
    return found


async def download(relay: Relay, identity: Identity, attachment: Attachment) -> bytes:
    """An author picks the address, so anything but a blob of the relay's is refused unasked."""
    origin = httpx.URL(relay.http_url)
    try:
        url = httpx.URL(attachment.url)
    except httpx.InvalidURL:
        raise Unreadable("its address is not valid") from None
    is_blob = is_hex(attachment.sha256) and re.fullmatch(
        rf"(/media)?/{attachment.sha256}(\.\w{{1,10}})?", url.raw_path.decode()
    )
    if not is_blob or (url.scheme, url.netloc, url.userinfo) != (origin.scheme, origin.netloc, b""):
        raise Unreadable("it is not on the relay's own media host")
    data = bytearray()
    try:
        with anyio.fail_after(_TIMEOUT_S):
            async with (
                httpx.AsyncClient(trust_env=not relay.is_local) as client,
                client.stream("GET", url, headers=_headers(identity, url, attachment)) as response,
            ):
                if response.status_code != 200:
                    raise Unreadable(f"the relay answered HTTP {response.status_code}")
                async for chunk in response.aiter_raw():
                    data += chunk
                    if len(data) > MAX_BYTES:
                        raise Unreadable(f"it is larger than {MAX_BYTES // 2**20} MiB")
    except (httpx.HTTPError, TimeoutError) as error:
        raise Unreadable(f"the download failed ({type(error).__name__})") from None
    if hashlib.sha256(data).hexdigest() != attachment.sha256:
        raise Unreadable("its content does not match its hash")
    return bytes(data)


def _headers(identity: Identity, url: httpx.URL, attachment: Attachment) -> dict[str, str]:
    expiry = str(int(clock.now()) + _TIMEOUT_S)
    tags = (
        ("t", "get"),
        ("x", attachment.sha256),
        ("server", url.netloc.decode()),
        ("expiration", expiry),
    )
    proof = Draft(Kind.MEDIA_AUTH, tags, "Get an attachment").sign(identity.key).to_json()
    headers = {
        "Authorization": f"Nostr {base64.b64encode(proof.encode()).decode()}",
        "Accept-Encoding": "identity",
    }
    return headers | ({"X-Auth-Tag": compact(identity.attestation)} if identity.attestation else {})
