"""The context that each arm of `build` is given about the repository. The functions here block."""

import re
from collections.abc import Iterable
from pathlib import Path

from ...owners.graph.facts import tokens_in
from ...owners.graph.git import Git, decode
from ...owners.opening import open_index
from ..review import file_blocks
from ..review.checkouts import Checkout, is_within


def nothing(request: str, checkout: Checkout, budget: int) -> str:
    return ""


def pack(request: str, checkout: Checkout, budget: int) -> str:
    with open_index(checkout.path, cache=checkout.cache) as index:
        return f"{index.knowledge(index.route(request).zone)}\n\n{index.pack(request).text}"


def naive_files(request: str, checkout: Checkout, budget: int) -> str:
    """Rank files by how many of the request's words they have. A word in the path counts as 3."""
    root, words = checkout.path, set(re.findall(r"\w{3,}", request.casefold()))

    def score(path: str) -> int:
        text = (_text(root, path) or "").casefold()
        return sum((word in text) + 3 * (word in path.casefold()) for word in words)

    paths = [decode(name) for name in Git(root).names()]
    return _files_within_budget(root, sorted(paths, key=lambda path: -score(path)), budget)


def owners_files(request: str, checkout: Checkout, budget: int) -> str:
    """Rank files by the owners' index. The zone's description counts against the budget."""
    with open_index(checkout.path, cache=checkout.cache) as index:
        route = index.route(request)
        zone_description = index.knowledge(route.zone)
        scope = index.files_in(index.pack(request).scope)
    ranked = [f.path for rank, f in enumerate(route.files) if rank < 5 or f.path in scope]
    files = _files_within_budget(checkout.path, ranked, budget - tokens_in(zone_description))
    return f"{zone_description}\n\n{files}"


def _files_within_budget(root: Path, ranked: Iterable[str], budget: int) -> str:
    shown = []
    for path in ranked:
        text = _text(root, path)
        if text is not None and tokens_in(block := file_blocks.show({path: text})) <= budget:
            shown.append(block)
            budget -= tokens_in(block)
    return "\n\n".join(shown)


def _text(root: Path, path: str) -> str | None:
    if not is_within(root, path) or not (root / path).is_file():
        return None
    data = (root / path).read_bytes()
    return None if b"\0" in data else data.decode(errors="replace")
