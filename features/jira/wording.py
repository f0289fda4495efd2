"""What a thread is told about a draft."""

import re
from collections.abc import Sequence

from ...chat.approving import HOW_TO_REPLY, NO, YES
from ...chat.markup import code
from ...common.units import format_duration
from ...ledger.drafts import Draft
from ...roster.schema import JiraTable
from .proposal import Proposal, marker


def draft(draft_id: str, proposal: Proposal, rules: JiraTable, remarks: Sequence[str]) -> str:
    what = "comment" if proposal.issue else "issue"
    how = (
        f"An approver reacts {YES} to file this, or {NO} to reject it. {HOW_TO_REPLY} It expires "
        f"in {format_duration(rules.expire_after)}. The {what} will also say who approved it and "
        f"where it came from, and carry the mark `{marker(draft_id)}`."
    )
    return "\n\n".join(
        [f"📝 Draft `{draft_id}` of a Jira {what}:", proposal.shown(), *remarks, how]
    )


def duplicates(lines: Sequence[str], rules: JiraTable) -> str:
    pairs = (line.partition(" ") for line in lines)
    listed = [f"- {_link(key, rules)} {code(rest)}" for key, _, rest in pairs]
    return "\n".join(["It may duplicate:", *listed])


def unchecked(why: str) -> str:
    return f"It could not be checked against Jira, or for duplicates: {why}."


def replaces(drafts: Sequence[Draft]) -> str:
    ids = ", ".join(f"`{each.id}`" for each in drafts)
    return f"It replaces {ids}, whose approval no longer counts."


def doubt(draft: Draft, rules: JiraTable) -> str:
    return (
        f"⚠️ **Jira may have this already.** It was sent once, {draft.problem}, and no search has "
        f"found it in {format_duration(rules.search_lag)}. Look in Jira for "
        f"`{marker(draft.id)}`, and approve again only if it is not there."
    )


def filed(draft: Draft, approver: str, rules: JiraTable) -> str:
    is_comment = Proposal.model_validate_json(draft.approval.question.subject).issue
    done = "Commented on" if is_comment else "Filed"
    link = _link(draft.key or "", rules)
    return f"🎫 {done} {link} from draft `{draft.id}`, which {approver} approved."


def failed(draft: Draft) -> str:
    return (
        f"⚠️ Draft `{draft.id}` was not filed: {code(draft.problem or '')}. Ask for a mended draft."
    )


def delayed(draft: Draft) -> str:
    why = draft.problem or "`beekeep serve` has not taken it, and may not be running"
    return f"⏳ Draft `{draft.id}` is approved, and will be filed once it can be. For now, {why}."


def _link(key: str, rules: JiraTable) -> str:
    if not re.fullmatch(r"\w+-\d+", key):
        return code(key)
    return f"[{key}]({rules.browse_url or rules.url}/browse/{key})"
