"""Files attached to messages (NIP-92), on the relay's own media host (Blossom)."""

import base64
import hashlib
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import anyio
from pydantic import BaseModel, StringConstraints, ValidationError

from ..common import clock
from ..common.text import one_line
from .detection import Relay
from .events import Draft, Event, Kind, compact, is_hex
from .wire import Identity

if TYPE_CHECKING:
    import httpx  # otherwise loaded with the first file, since most bridges see none

MAX_BYTES = 20 * 1024 * 1024
_TIMEOUT_S = 60


class Unreadable(Exception):
    """Says why, without quoting the address."""


class NotUploaded(Exception):
    """Says why."""


class Blob(BaseModel, defer_build=True):
    """What the relay says of a file that it has taken. A message must repeat it exactly."""

    url: Annotated[str, StringConstraints(pattern=r"^https?://[^\s()<>]+$", max_length=1000)]
    sha256: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]
    size: int
    # Not a count such as {1,100}: pydantic would compile all of Unicode's \w that many times.
    type: Annotated[str, StringConstraints(pattern=r"^[\w.+-]+/[\w.+-]+$", max_length=200)]


@dataclass(frozen=True)
class Attachment:
    url: str
    sha256: str
    name: str
    type: str = ""
    """Its media type, as the message claims it."""


def attachments_of(message: Event) -> list[Attachment]:
    found = []
    for tag in message.tags_named("imeta"):
        fields = dict(part.partition(" ")[::2] for part in tag[1:])
        url = fields.get("url", "")
        name = fields.get("filename") or url.rpartition("/")[2]
        name = re.sub(r"[^\w.-]", "_", name, flags=re.ASCII)[-80:]
        found.append(Attachment(url, fields.get("x", ""), name, fields.get("m", "")))
    return found


async def download(relay: Relay, identity: Identity, attachment: Attachment) -> bytes:
    """An author picks the address, so anything but a blob of the relay's is refused unasked."""
    import httpx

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
    data, headers = bytearray(), _headers(identity, url, "get", attachment.sha256)
    try:
        with anyio.fail_after(_TIMEOUT_S):
            async with (
                httpx.AsyncClient(trust_env=not relay.is_local) as client,
                client.stream("GET", url, headers=headers) as response,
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


async def upload(relay: Relay, identity: Identity, data: bytes, media_type: str) -> Blob:
    import httpx

    url, sha256 = httpx.URL(relay.http_url).join("/upload"), hashlib.sha256(data).hexdigest()
    headers = _headers(identity, url, "upload", sha256)
    headers |= {"Content-Type": media_type, "X-SHA-256": sha256}
    try:
        with anyio.fail_after(_TIMEOUT_S):
            async with httpx.AsyncClient(trust_env=not relay.is_local, timeout=None) as client:
                response = await client.put(url, content=data, headers=headers)
    except (httpx.HTTPError, TimeoutError) as error:
        raise NotUploaded(f"the upload failed ({type(error).__name__})") from None
    if not response.is_success:
        said = re.sub(r"[^\w .,:/()-]", "", one_line(response.text, 150)).removeprefix("error:")
        raise NotUploaded(f"the relay refused it with HTTP {response.status_code} ({said.strip()})")
    try:
        return Blob.model_validate_json(response.content)
    except ValidationError:
        raise NotUploaded("the relay's answer to the upload made no sense") from None


def _headers(identity: Identity, url: "httpx.URL", verb: str, sha256: str) -> dict[str, str]:
    expiry = str(int(clock.now()) + _TIMEOUT_S)
    tags = (
        ("t", verb),
        ("x", sha256),
        ("server", url.netloc.decode()),
        ("expiration", expiry),
    )
    proof = (
        Draft(Kind.MEDIA_AUTH, tags, f"{verb.title()} an attachment").sign(identity.key).to_json()
    )
    headers = {
        "Authorization": f"Nostr {base64.b64encode(proof.encode()).decode()}",
        "Accept-Encoding": "identity",
    }
    return headers | ({"X-Auth-Tag": compact(identity.attestation)} if identity.attestation else {})
