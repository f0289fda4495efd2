"""Makes the name in a stranger's profile fit to show beside the roster's names. Pure."""

import unicodedata
from functools import lru_cache

from ..roster.team import SERVICE_NAME, Team

MAX_NAME_CHARS = 40

# Each Latin letter, followed by what passes for it: Cyrillic, Greek, digits and small capitals.
_ALIKE = (
    "aаαɑᴀ bвβʙ cсᴄ dԁᴅ eеεᴇ gɡɢ hһнηʜ jјᴊ kкκᴋ liіιı1ɪʟ mмμᴍ nνɴ oоο0ᴏ pрρᴘ qԛ rʀ sѕ5ꜱ tтτᴛ uᴜ vᴠ"
    " wԝᴡ xхχ yуυʏ zζᴢ"
)
_LOOKALIKES = {ord(other): group[0] for group in _ALIKE.split() for other in group[1:]}


def shown_name(claimed: str, team: Team) -> str:
    """Return plain words, or nothing if any of them could be taken for a member's name."""
    plain = unicodedata.normalize("NFKC", claimed[: 4 * MAX_NAME_CHARS])
    visible = (c for c in plain if unicodedata.category(c) != "Cf")
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c in ".'-" else " " for c in visible)
    name = " ".join(kept.split())[:MAX_NAME_CHARS].strip()
    words = _outlines(name)
    runs = {"".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}
    return "" if runs & _taken(team) else name


@lru_cache(maxsize=4)
def _taken(team: Team) -> set[str]:
    names = [SERVICE_NAME, *(name for m in team.members for name in (m.name, m.display_name))]
    return {"".join(_outlines(name)) for name in names}


def _outlines(name: str) -> list[str]:
    """Return the words as they look, without case, accents or alphabet."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_LOOKALIKES)
    bare = (c if c.isalnum() else " " for c in letters if unicodedata.category(c)[0] != "M")
    return "".join(bare).split()
