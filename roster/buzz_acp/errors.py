"""How reading a line of settings fails."""


class Unreadable(ValueError):
    """Says what is wrong with a line, without quoting it: the line may hold a secret."""

    def __init__(self, line: int, problem: str, *, remedy: str) -> None:
        super().__init__(problem)
        self.line, self.remedy = line, remedy


class NotAnAssignment(Unreadable):
    def __init__(self, line: int) -> None:
        remedy = "Write NAME=value, with quotes around any spaces, and leave out commands"
        super().__init__(line, "is not an assignment", remedy=remedy)
