"""Code owners: a repository's graph and history, its zones, routing, context packs and checks.

    with open_index(Path("~/src/app").expanduser()) as index:
        route = index.route("replies lose their headers")
        prompt = index.knowledge(route.zone) + index.pack("replies lose their headers").text

`Index` has the rest. Nothing here needs a model or a roster. This package imports without its
extra; `open_index` then raises a `ConfigError` that says what to install.
"""

from .check.checking import Report, Suspect
from .index import LONGEST_TEXT, Index
from .opening import DEFAULT_MODEL, Summary, open_index, update_index
from .search.descent import Ask
from .search.packing import Excerpt, Pack
from .search.routing import Ranked, Route
from .zones.knowledge import ZoneData
from .zones.team import Owner
from .zones.tree import ROOT, Zone

__all__ = [
    "DEFAULT_MODEL",
    "LONGEST_TEXT",
    "ROOT",
    "Ask",
    "Excerpt",
    "Index",
    "Owner",
    "Pack",
    "Ranked",
    "Report",
    "Route",
    "Summary",
    "Suspect",
    "Zone",
    "ZoneData",
    "open_index",
    "update_index",
]
