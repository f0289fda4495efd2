"""Nothing is posted twice, and a message is in the thread of its request."""

import json
import re
from collections import Counter

from .history import AFTERWORD, marks, thread_of


def afterwords(history):
    """Count each thing that an agent said after its turn. The agent numbers them."""
    texts = (event["content"] for event in history.messages)
    return Counter(said for text in texts for said in re.findall(rf"{AFTERWORD} \d+-\d+", text))


def breaches(history):
    messages = history.messages
    # Other notices, such as "paused", may rightly be said again.
    once = [e for e in messages if marks(e, "answer") or marks(e, "message") or marks(e, "draft")]
    posts = Counter(json.dumps([e["pubkey"], e["content"], e["tags"]]) for e in once)
    yield from (f"posted {n} times: {post[:600]}" for post, n in posts.items() if n > 1)
    yield from (f"{said} was said {n} times" for said, n in afterwords(history).items() if n > 1)
    returns = Counter(tuple(tag) for event in messages for tag in marks(event, "return"))
    yield from (f"{tag[0]} was returned {n} times" for tag, n in returns.items() if n > 1)
    for event in messages:
        for (request,) in marks(event, "message"):
            if thread_of(event) != thread_of(history.by_id[request]):
                yield f"{event['id']} is not in the thread of its request"
