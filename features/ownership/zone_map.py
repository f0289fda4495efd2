"""A repository's zones and their owners, for the console's map."""

from ...owners import Zone
from ...owners.ownership import Ownership

_FILES_LISTED = 12


def tree(owned: Ownership) -> dict[str, object]:
    def node(zone: Zone) -> dict[str, object]:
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
