"""Collects the signals about each file, with a sentence for those that a person can verify."""

from collections import defaultdict
from collections.abc import Container


class Clues:
    def __init__(self, candidates: Container[str]) -> None:
        self._candidates = candidates
        self.signals: dict[str, dict[str, float]] = defaultdict(dict)
        self.evidence: dict[str, dict[str, str]] = defaultdict(dict)

    def wanted(self, path: str) -> bool:
        return path in self._candidates

    def best(self, path: str, signal: str, value: float, evidence: str = "") -> None:
        """Keep the strongest clue of its kind."""
        if self.wanted(path) and value > self.signals[path].get(signal, 0):
            self.signals[path][signal] = value
            if evidence:
                self.evidence[path][signal] = evidence

    def add(self, path: str, signal: str, value: float, evidence: str = "") -> None:
        """Sum the clues of a kind, and keep the first one's sentence."""
        if self.wanted(path):
            self.signals[path][signal] = self.signals[path].get(signal, 0) + value
            if evidence:
                self.evidence[path].setdefault(signal, evidence)
