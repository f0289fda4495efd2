"""buzz-acp's subscription rules as `listen` rules. Pure."""

import json
import re
from typing import Any

_TERM = re.compile(
    r'\(?\s*str_(contains|starts_with)\(\s*content\s*,\s*("(?:[^"\\]|\\["\\])+")\s*\)\s*\)?'
)


def listen_rule(rule: dict[str, Any]) -> dict[str, Any] | None:
    """Return None for a rule that only admits mentions. Raise ValueError with what is lost."""
    channels, expression = rule.get("channels", "all"), str(rule.get("filter", "")).strip()
    if rule.get("require_mention"):
        if expression or channels != "all":
            raise ValueError("every mention is answered, in each channel that the agent is in")
        return None
    kinds = rule.get("kinds") or [9]
    if not (isinstance(kinds, list) and any(kind in kinds for kind in (9, 40002, 45001, 45003))):
        raise ValueError("only messages and forum posts start turns")
    listen: dict[str, Any] = {"channels": channels} if channels != "all" else {}
    terms = [_TERM.fullmatch(term.strip()) for term in expression.split("||")] if expression else []
    if not all(terms) or len({term[1] for term in terms if term}) > 1:
        raise ValueError("its filter needs rewriting as `contains`, `starts_with` or `people`")
    for term in filter(None, terms):
        listen.setdefault(term[1], []).append(json.loads(term[2], strict=False))
    return listen
