"""The upload route of the Buzz double, with the real relay's checks and words."""

import base64
import hashlib
import json
import re
import struct

from websockets.asyncio.server import ServerConnection

from tests.support.buzz_rules import is_signed, value, values

_TYPES = {
    rb"\x89PNG": ("image/png", "png"),
    rb"\xff\xd8\xff": ("image/jpeg", "jpg"),
    rb"GIF8": ("image/gif", "gif"),
    rb"(?s)RIFF....WEBP": ("image/webp", "webp"),
    rb"%PDF": ("application/pdf", "pdf"),
    rb"\x7fELF": ("application/x-executable", None),
}
_PNG_RENDERING = {b"cHRM", b"gAMA", b"sBIT", b"sRGB", b"bKGD", b"hIST", b"tRNS", b"sPLT"}
_PNG_RENDERING |= {b"acTL", b"fcTL", b"fdAT"}


def type_of(data):
    """Return a file's media type and extension. Buzz goes by its content alone."""
    known = (found for start, found in _TYPES.items() if re.match(start, data))
    return next(known, ("application/octet-stream", "bin"))


def answer(relay, headers, data):
    """Return the status and the JSON of the response."""
    sha256, (media_type, extension) = hashlib.sha256(data).hexdigest(), type_of(data)
    proof = json.loads(base64.b64decode(headers.get("authorization", "")[6:]) or "{}")
    if not (
        is_signed(proof)
        and (proof["kind"], values(proof, "t")) == (24242, ["upload"])
        and proof["content"].strip()
        and int(value(proof, "expiration", 0)) > relay.now()
        and value(proof, "server", headers["host"]) == headers["host"]
        and headers.get("x-sha-256") == sha256
        and sha256 in values(proof, "x")
    ):
        return 401, {"error": "authentication failed"}
    if relay.faults.failing_uploads:
        return 500, {"error": "internal error"}
    if extension is None:
        return 415, {"error": f"disallowed content type: {media_type}"}
    if _has_metadata(media_type, data):
        return 422, {"error": "media contains metadata or a non-canonical metadata channel"}
    relay.blobs[sha256], relay.blob_types[sha256] = data, media_type
    url = f"{relay.media_url}{sha256}.{extension}"
    return 200, {"url": url, "sha256": sha256, "size": len(data), "type": media_type}


def _has_metadata(media_type, data):
    at = 8 if media_type == "image/png" else 2
    while media_type == "image/png" and at < len(data):
        size, name = struct.unpack_from(">I4s", data, at)
        if name[:1].islower() and name not in _PNG_RENDERING:
            return True
        at += size + 12
    while media_type == "image/jpeg" and data[at + 1] != 0xDA:
        if data[at + 1] in (*range(0xE1, 0xEE), 0xEF, 0xFE):
            return True
        at += 2 + struct.unpack_from(">H", data, at + 2)[0]
    return False


def connection_class(relay):
    """websockets takes no request with a body, so a PUT is read before it sees any of that."""

    class Connection(ServerConnection):
        upload = None

        def data_received(self, data):
            if self.upload is None and not (self.request is None and data.startswith(b"PUT ")):
                return super().data_received(data)
            self.upload = self.upload or bytearray()
            self.upload += data
            head, ended, body = bytes(self.upload).partition(b"\r\n\r\n")
            lines = (line.partition(": ") for line in head.decode().split("\r\n")[1:])
            headers = {name.lower(): text for name, _, text in lines}
            if ended and len(body) >= int(headers["content-length"]):
                is_route = head.startswith(b"PUT /upload ")
                status, said = answer(relay, headers, body) if is_route else (404, {})
                reply = f"HTTP/1.1 {status} -\r\nConnection: close\r\n\r\n{json.dumps(said)}"
                self.transport.write(reply.encode())
                self.transport.close()
            return None

    return Connection
