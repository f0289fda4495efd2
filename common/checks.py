"""What a check finds."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Result:
    status: Literal["ok", "warn", "fail"]
    check: str
    subject: str
    detail: str
    fix: str | None = None


@dataclass(frozen=True)
class Check:
    name: str
    subject: str = ""

    def ok(self, detail: str) -> Result:
        return Result("ok", self.name, self.subject, detail)

    def warn(self, detail: str, *, fix: str) -> Result:
        return Result("warn", self.name, self.subject, detail, fix)

    def fail(self, detail: str, *, fix: str) -> Result:
        return Result("fail", self.name, self.subject, detail, fix)
