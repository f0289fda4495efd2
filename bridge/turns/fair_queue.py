"""Chooses the threads that go next, so that the people who are waiting take turns. Pure."""

from collections.abc import Sequence

from ...ledger.requests import Waiting


class FairQueue:
    """Serves whoever has gone longest without a turn. One person's threads keep their order."""

    def __init__(self) -> None:
        self._served: list[str] = []
        """Those who have had a turn since the queue was last empty, the latest last."""

    def take(self, waiting: Sequence[Waiting], count: int) -> list[Waiting]:
        left, taken = list(waiting), list[Waiting]()
        while left and len(taken) < count:
            rank = {asker: place for place, asker in enumerate(self._served)}
            taken.append(chosen := min(left, key=lambda each: rank.get(each.asker, -1)))
            left.remove(chosen)
            self._served = [*(asker for asker in rank if asker != chosen.asker), chosen.asker]
        if not left:
            self._served = [each.asker for each in taken] or self._served[-1:]
        return taken
