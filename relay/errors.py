"""How talking to a relay fails."""

import re

from ..common.text import one_line


class RelayError(Exception):
    pass


class Unreachable(RelayError):
    """No answer came. Whatever was being sent may have arrived."""


class LoginRefused(Unreachable):
    """The relay is up, and will not have this key."""


class Refused(RelayError):
    """The relay said no. `prefix` is the machine-readable word of NIP-01, if it gave one."""

    def __init__(self, reason: str) -> None:
        super().__init__(one_line(reason, 200) or "no reason given")
        self.prefix = reason.partition(":")[0]

    @property
    def passing(self) -> bool:
        """The same frame may well be accepted later."""
        is_silenced = self.is_ban or self.timed_out_until is not None  # a moderator can undo both
        return is_silenced or self.prefix in ("rate-limited", "auth-required", "error")

    @property
    def is_ban(self) -> bool:
        return self.prefix == "blocked" and "banned" in str(self)

    @property
    def timed_out_until(self) -> int | None:
        """If a moderator has barred the key from posting for a time, return when that ends."""
        found = re.match(r"restricted: you are timed out until (\d{1,11})\b", str(self))
        return int(found[1]) if found else None

    @property
    def wait(self) -> float:
        """Return how long a rate limit asks us to wait."""
        hint = re.search(r"retry in (\d{1,4})\s*s", str(self))
        return max(1.0, float(hint[1])) if hint else 2.0
