"""What a thread is told about a draft."""

from collections.abc import Sequence
from contextlib import suppress

from ...chat.approving import HOW_TO_REPLY, NO, YES
from ...chat.markup import code
from ...common.units import format_duration
from ...ledger.drafts import Draft
from ...roster.schema import JiraTable
from .proposal import Proposal, marker


def draft(draft_id: str, proposal: Proposal, rules: JiraTable, remarks: Sequence[str]) -> str:
    is_move = proposal.kind == "transition"
    how = (
        f"An approver reacts {YES} to {'make this move' if is_move else 'file this'}, or {NO} to "
        f"reject it. {HOW_TO_REPLY} It expires in {format_duration(rules.expire_after)}."
    )
    if not is_move:
        how += (
            f" The {proposal.kind} will also say who approved it and where it came from, and "
            f"carry the mark `{marker(draft_id)}`."
        )
    heading = f"📝 Draft `{draft_id}` of a Jira {proposal.kind}:"
    return "\n\n".join([heading, proposal.shown(), *remarks, how])


def duplicates(lines: Sequence[str], rules: JiraTable) -> str:
    pairs = (line.partition(" ") for line in lines)
    listed = [f"- {link(key, rules)} {code(rest)}" for key, _, rest in pairs]
    return "\n".join(["It may duplicate:", *listed])


def unchecked(why: str) -> str:
    return f"It could not be checked against Jira, or for duplicates: {why}."


def replaces(drafts: Sequence[Draft]) -> str:
    ids = ", ".join(f"`{each.id}`" for each in drafts)
    return f"It replaces {ids}, whose approval no longer counts."


def trace(draft: Draft) -> str:
    """Return what a person would find in Jira if the draft had arrived."""
    with suppress(ValueError):  # a damaged draft is reported too
        if status := Proposal.of(draft).status:
            return f"a move to {status}"
    return marker(draft.id)


def doubt(draft: Draft, rules: JiraTable) -> str:
    return (
        f"⚠️ **Jira may have this already.** It was sent once, {draft.problem}, and no search has "
        f"found it in {format_duration(rules.search_lag)}. Look in Jira for {code(trace(draft))}, "
        "and approve again only if it is not there."
    )


def filed(draft: Draft, approver: str, rules: JiraTable) -> str:
    proposal, issue = Proposal.of(draft), link(draft.key or "", rules)
    done = {
        "issue": f"Filed {issue}",
        "comment": f"Commented on {issue}",
        "transition": f"Moved {issue} to {code(proposal.status or '')}",
    }[proposal.kind]
    return f"🎫 {done} from draft `{draft.id}`, which {approver} approved."


def failed(draft: Draft) -> str:
    return (
        f"⚠️ Draft `{draft.id}` was not filed: {code(draft.problem or '')}. Ask for a mended draft."
    )


def delayed(draft: Draft) -> str:
    why = draft.problem or "`beekeep serve` has not taken it, and may not be running"
    return f"⏳ Draft `{draft.id}` is approved, and will be filed once it can be. For now, {why}."


def link(key: str, rules: JiraTable) -> str:
    return f"[{key}]({page})" if (page := rules.page_of(key)) else code(key)
