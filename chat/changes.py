"""Messages as they stand after their authors' edits, and any deletions. Pure."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..relay.dialects import Dialect
from ..relay.events import Event, Kind


def is_edit_of(edit: Event, message: Event) -> bool:
    return (edit.kind, edit.pubkey, edit.value("e")) == (Kind.EDIT, message.pubkey, message.id)


def edited(message: Event, edit: Event) -> Event:
    """The result keeps the message's id, and so no longer matches its signature.

    An edit lists all of the message's attachments, but only the mentions that it adds.
    """
    kept = (tag for tag in message.tags if tag[:1] != ("imeta",))
    mentions = (tag for tag in edit.tags_named("p") if tag not in message.tags)
    return replace(
        message, content=edit.content, tags=(*kept, *mentions, *edit.tags_named("imeta"))
    )


def as_they_stand(
    messages: Iterable[Event], changes: Sequence[Event], dialect: Dialect
) -> list[Event]:
    """`changes` come oldest first."""
    standing = []
    for message in messages:
        if not any(dialect.deletes(change, message.id, message.pubkey) for change in changes):
            edits = [change for change in changes if is_edit_of(change, message)]
            standing.append(edited(message, edits[-1]) if edits else message)
    return standing
