"""A repository's zones and their owners, for the map."""

from typing import TYPE_CHECKING

from .conversation import Json

if TYPE_CHECKING:
    from ..owners import Zone
    from ..owners.ownership import Ownership

_FILES_LISTED = 12


def tree(owned: "Ownership") -> Json:
    def node(zone: "Zone") -> Json:
        paths = zone.paths
        return {
            "name": zone.name,
            "tokens": zone.tokens,
            "owner": owned.owner_of(zone.name),
            "count": len(paths),
            "files": paths[:_FILES_LISTED],
            "children": [node(child) for child in zone.children],
        }

    return node(owned.index.tree.root)
