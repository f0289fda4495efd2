import pytest

from beekeep.bridge.external_actions import Done, NotNow, Rejected, Unclear, act_once


class Ticket:
    """Each step returns its value, or raises it if it is an error."""

    def __init__(self, was_tried=False, **steps):
        self.was_tried = was_tried
        self.steps = {"prepare": None, "find": None, "intent": True, "send": "NEW-1", **steps}
        self.taken = []

    async def step(self, name):
        self.taken.append(name)
        if isinstance(self.steps[name], Exception):
            raise self.steps[name]
        return self.steps[name]

    async def prepare(self):
        await self.step("prepare")
        return lambda: self.step("send")

    async def find_marker(self):
        return await self.step("find")

    async def store_intent(self):
        return await self.step("intent")


async def test_the_marker_is_looked_for_and_the_intent_stored_before_anything_is_sent():
    ticket = Ticket()

    assert await act_once(ticket) == Done("NEW-1")
    assert ticket.taken == ["find", "prepare", "intent", "send"]


@pytest.mark.parametrize(
    ("ticket", "outcome", "is_sent"),
    [
        (Ticket(find="OLD-1"), Done, False),
        (Ticket(find="OLD-1", prepare=Rejected("its type is gone"), was_tried=True), Done, False),
        (Ticket(find=Unclear("timeout")), NotNow, False),
        (Ticket(find=Rejected("may not search")), Done, True),
        (Ticket(find=Rejected("may not search"), was_tried=True), Rejected, False),
        (Ticket(prepare=Rejected("no such type")), Rejected, False),
        (Ticket(intent=False), type(None), False),
        (Ticket(send=Unclear("timeout")), Unclear, True),
        (Ticket(send=NotNow("429")), NotNow, True),
    ],
)
async def test_it_is_sent_at_most_once_and_only_when_it_is_surely_not_there(
    ticket, outcome, is_sent
):
    assert type(await act_once(ticket)) is outcome
    assert ticket.taken.count("send") == is_sent
