"""The checks of the Buzz double that need no state. Each refusal has the real relay's text."""

import base64
import hashlib
import json
import re
from contextlib import suppress

import coincurve
import nostr_sdk

MEMORY = 30174
P_GATED = {24200, 44100, 44101, 1059, 30622, 44200}
SEARCHABLE = {0, 9, 40002, 45001, 45003}
_IMETA_KEYS = {"url", "m", "x", "size", "dim", "blurhash", "alt", "thumb", "fallback"}
_IMETA_KEYS |= {"duration", "bitrate", "image", "filename"}


class Refusal(Exception):
    pass


def require(condition, problem):
    if not condition:
        raise Refusal(problem)


def values(event, name):
    return [tag[1] for tag in event["tags"] if len(tag) > 1 and tag[0] == name]


def value(event, name, default=None):
    return next(iter(values(event, name)), default)


def is_signed(event):
    try:
        return nostr_sdk.Event.from_json(json.dumps(event)).verify()
    except Exception:
        return False


def attested_owner(login):
    """Return the owner that a login's one `auth` tag proves, if it proves one."""
    with suppress(ValueError):
        ((_, owner, conditions, signature),) = (tag for tag in login["tags"] if tag[0] == "auth")
        digest = hashlib.sha256(f"nostr:agent-auth:{login['pubkey']}:{conditions}".encode())
        key = coincurve.PublicKeyXOnly(bytes.fromhex(owner))
        if owner != login["pubkey"] and key.verify(bytes.fromhex(signature), digest.digest()):
            return owner
    return None


def ancestry(event):
    """Return the ids of an event's root and parent."""
    marked = {tag[3]: tag[1] for tag in event["tags"] if tag[0] == "e" and len(tag) > 3}
    parent = marked.get("reply")
    return (marked.get("root", parent), parent) if parent else (None, None)


def check_diff(event):
    size = len(event["content"].encode())
    require(size <= 61_440, f"invalid: diff content exceeds 60KB limit (got {size} bytes)")
    for url in values(event, "repo"):
        require(url.startswith(("http://", "https://")), "invalid: repo URL must be http or https")
    for name in ("commit", "parent-commit"):
        for sha in values(event, name):
            good = re.fullmatch("[0-9a-fA-F]{7,}", sha)
            require(good, f"invalid: {name} SHA must be at least 7 hex characters")
    for tag in event["tags"]:
        if tag[0] == "branch" and len(tag) > 1:
            good = len(tag) > 2 and all(tag[1:3])
            require(good, "invalid: branch tag requires both source and target")
    for number in values(event, "pr"):
        require(number.isdigit() and int(number), "invalid: pr number must be a positive integer")
    for name in ("repo", "commit"):
        require(values(event, name), f"invalid: diff event requires a {name} tag")


def check_memory(event):
    for name, note in (("d", ""), ("p", " (pubkey)")):
        found = values(event, name)
        require(
            len(found) == 1,
            f"invalid: agent-engram event must have exactly one `{name}` tag (got {len(found)})",
        )
        require(
            re.fullmatch("[0-9a-f]{64}", found[0]),
            f"invalid: agent-engram `{name}` tag must be 64 lowercase hex chars{note}",
        )
    payload = b""
    with suppress(ValueError):
        payload = base64.b64decode(event["content"], validate=True)
    require(
        len(payload) >= 99 and payload[0] == 2,
        "invalid: agent-engram content is not NIP-44 v2 (expected 0x02 version prefix)",
    )


def check_activity_frame(event, owners, now):
    problem = "invalid: observer frame timestamp outside ±5 minute freshness window"
    require(abs(event["created_at"] - now) <= 300, problem)
    require(
        132 <= len(event["content"]) <= 87_472, "invalid: observer content must be NIP-44 encrypted"
    )
    for name in ("p", "agent", "frame"):
        require(values(event, name), f"invalid: observer frame missing {name} tag")
        require(len(values(event, name)) == 1, f"invalid: observer frame has multiple {name} tags")
    require(
        value(event, "agent") == event["pubkey"]
        and owners.get(event["pubkey"]) == value(event, "p"),
        "restricted: observer frame is not authorized for this agent owner",
    )


def check_attachments(event, media_url, blobs, types):
    for tag in (tag for tag in event["tags"] if tag[0] == "imeta"):
        fields = dict(part.partition(" ")[::2] for part in tag[1:])
        for key in fields:
            require(key in _IMETA_KEYS, f"invalid: disallowed imeta key: {key}")
        require(
            fields.get("url", media_url).startswith((media_url, "/media/")),
            "invalid: imeta url must be a local /media/ path",
        )
        require(
            not re.search(r"[/\\\x00-\x1f]", fields.get("filename", "")),
            "invalid: imeta filename must not contain path separators or control characters",
        )
        complete = fields.keys() >= {"url", "m", "x", "size"}
        require(complete, "invalid: imeta tag must include url, m, x, and size")
        require(fields["x"] in blobs, f"invalid: imeta references nonexistent blob: {fields['x']}")
        stored, size = types.get(fields["x"], fields["m"]), len(blobs[fields["x"]])
        problem = f"invalid: imeta m ({fields['m']}) does not match stored MIME ({stored})"
        require(fields["m"] == stored, problem)
        problem = f"invalid: imeta size ({fields['size']}) does not match stored size ({size})"
        require(fields["size"] == str(size), problem)


def check_gates(reader, filters):
    """Refuse filters that could match what is private to somebody else."""
    unnamed = [each for each in filters if not each.get("ids") and each.get("#p") != [reader]]
    require(
        not any(P_GATED & set(each.get("kinds", P_GATED)) for each in unnamed),
        "restricted: p-gated events require #p matching your pubkey",
    )
    require(
        all(each.get("authors") == [reader] for each in unnamed if MEMORY in each["kinds"]),
        "restricted: agent-engram reads require authors=[self] or #p=[self]",
    )


def indexed_part(wanted):
    """Return the part of a filter that applies before its limit. The rest thins out the page."""
    indexed = {"#h", "#e"}
    if len(wanted.get("#p", ())) == 1:
        indexed.add("#p")
    if all(30_000 <= kind < 40_000 for kind in wanted.get("kinds", [0])):
        indexed.add("#d")
    return {key: want for key, want in wanted.items() if key in indexed or key[0] != "#"}


def is_found_by(search, event):
    """Match whole words in any case, with "a phrase", -without and `or`, as PostgreSQL does."""

    def words(text):
        return " " + " ".join(re.findall(r"[^\W_]+", text.lower())) + " "

    text, choices = words(event["content"]), [[]]
    for term in re.findall(r'-?"[^"]*"|\S+', search):
        if term.lower() == "or" and choices[-1]:
            choices.append([])
        elif words(term).strip():
            choices[-1].append((words(term) in text) != term.startswith("-"))
    return event["kind"] in SEARCHABLE and any(terms and all(terms) for terms in choices)
