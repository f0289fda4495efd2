"""The links to messages that Buzz's clients copy: `buzz://message?channel=UUID&id=HEX`. Pure."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl

from ..relay.events import is_hex

_LINK = re.compile(r"buzz://message/?\?([\w=&%-]{1,400})", re.ASCII)
_CHANNEL = re.compile(r"[0-9a-f-]{32,36}")


class MessageLink(NamedTuple):
    channel: str
    id: str

    def __str__(self) -> str:
        return f"buzz://message?channel={self.channel}&id={self.id}"


def links_in(text: str) -> list[MessageLink]:
    links = []
    for query in _LINK.findall(text.replace("&amp;", "&").replace("\\&", "&")):
        fields = dict(parse_qsl(query.lower()))
        if _CHANNEL.fullmatch(fields.get("channel", "")) and is_hex(fields.get("id")):
            links.append(MessageLink(fields["channel"], fields["id"]))
    return links
