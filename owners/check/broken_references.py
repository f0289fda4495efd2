"""Finds the uses of a function or a class that a change removes.

Names are not resolved by type. So this looks only at what was defined at the top of a file, and at
uses that can mean nothing else. A removed method is left to the weighed evidence.
"""

import json
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from ..graph import edges, listing
from ..graph.edges import Definition
from ..graph.git import Git
from ..graph.imports import Resolver, family_of
from ..graph.listing import folder_of, stem_of
from ..graph.readers import Readers
from ..graph.store import Store
from .broken_imports import code_of, resolver_before, unbound
from .change import Change, content_before
from .import_doubts import text_of

_ONE_NAMESPACE = ("c", "swift")
_FOLDER_IS_PACKAGE = ("go", "java", "c_sharp", "php")
_NOT_PUBLIC = re.compile(r"func \(|static |\s|.*::")  # Go's and C++'s methods stand at the top too
_NOT_AN_ATTRIBUTE = r"(?<![^.]\.)"  # three dots are JavaScript's spread
_IMPORTED = re.compile(r"\bimport\s+\(?((?<=\()[^)]*|(?:.*\\\n)*[^;\n]*)")  # Python's list of names


def find(store: Store, git: Git, change: Change) -> Iterator[tuple[str, str]]:
    """Yield each file that uses a removed definition, with a sentence that says so."""
    before = resolver_before(store, change)
    for source, name in _removed_definitions(store, git, change):
        for user in edges.users_of(store, name):
            if family_of(user) == family_of(source) and _means(
                store, git.root, before, user, source, name
            ):
                yield user, f"uses {name}, which the change removes from {source}"


def _removed_definitions(store: Store, git: Git, change: Change) -> Iterator[tuple[str, str]]:
    added = _names([line for edit in change.edits.values() for line in edit.added.values()])
    unclaimed = {
        path: _maybe_lost(store, git.root, path, edit.removed, added)
        for path, edit in change.edits.items()
        if family_of(path)
    }
    earlier = {change.edits[p].moved_from or p: p for p, names in unclaimed.items() if names}
    with TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        copies = {f"{n}.{path.rpartition('.')[2]}": path for n, path in enumerate(earlier)}
        for copy, path in copies.items():
            (root / copy).write_bytes(content_before(git, change, path))
        with closing(Readers(root)) as readers:  # which outlive a grammar that crashes
            read = [facts for batch in readers.read(list(copies)) for facts in batch]
        for facts in read:
            path, lines = copies[facts.path], listing.read_lines(root, facts.path)
            found = json.loads(facts.edges.definitions) if facts.edges else []
            for each in edges.outermost(list(map(Definition._make, found))):
                wanted = each.name in unclaimed[earlier[path]]
                if wanted and not _NOT_PUBLIC.match(lines[each.line - 1]):
                    yield path, each.name


def _maybe_lost(
    store: Store, root: Path, path: str, removed: list[str], added: set[str]
) -> set[str]:
    """Return the names on a file's removed, unindented lines that are still in use somewhere."""
    lines = [line for line in removed if line[:1].strip()]
    names = _names(lines)
    if family_of(path) not in ("python", "javascript"):
        names = {name for name in names - added if not edges.definers_of(store, name)}
    elif path in store.files:  # each module has its own names, whatever another one gains
        names &= unbound(store, root, path, lines)
    else:
        names -= added
    return {name for name in names if edges.users_of(store, name)}


def _means(store: Store, root: Path, before: Resolver, user: str, source: str, name: str) -> bool:
    """Say whether a file's use of a name can only be the one that `source` defined."""
    family, code = family_of(source), code_of(root, user)
    modules = edges.uses_in(store, store.files[user]).get("imports", [])
    bare = re.search(rf"(?<![\w.>:$]){re.escape(name)}\b", code)
    if family in _ONE_NAMESPACE:
        return bool(bare)
    ours = [module for module in modules if source in before.resolve(user, module)]
    if family in _FOLDER_IS_PACKAGE and bare:
        foreign = any(m.endswith(name) and m not in ours for m in modules)
        near = folder_of(user) == folder_of(source) or (bool(ours) and family != "go")
        return near and not foreign
    if family == "python":
        members = edges.uses_in(store, store.files[user]).get("members", [])
        spelled = (re.sub(r"(?<!\.) ", ".", member).replace(" ", "") for member in members)
        ours += [module for module in spelled if source in before.resolve(user, module)]
    if not ours:
        return False
    text = text_of(root, user)
    dot = "::" if family == "rust" else r"(?:\.|::)"
    for module in ours:
        if re.search(rf"\{{[^{{}}]*\b{re.escape(name)}\b[^{{}}]*\}} *= *{_required(module)}", text):
            return True
        for qualifier in _names_for_module(family, module, source, text, code):
            use = rf"{_NOT_AN_ATTRIBUTE}\b{re.escape(qualifier)}{dot}{re.escape(name)}\b"
            if re.search(use, code):
                return True
    return False


def _names_for_module(
    family: str | None, module: str, source: str, text: str, code: str
) -> list[str]:
    """Return the names that a file's imports give to a module.

    Many imports give it none. A variable may then have the module's name, and methods of its own.
    """
    if family == "ruby":
        return []
    if family == "javascript":
        whole = rf"(\w+) *= *{_required(module)}|\* as (\w+) from ['\"]{re.escape(module)}['\"]"
        return ["".join(groups) for groups in re.findall(whole, text)]
    last = re.split(r"[./:]", module)[-1] or stem_of(source)
    names = re.findall(rf"\b{re.escape(last)} as (\w+)", code)
    if family != "python":
        return [*names, last, module]
    imported = {each.strip("\\ \t\n") for each in ",".join(_IMPORTED.findall(code)).split(",")}
    return [*names, *imported & {last}, *({module} - {last})]


def _required(module: str) -> str:
    """Return a pattern for JavaScript's `require` of a whole module."""
    return rf"require\(['\"]{re.escape(module)}['\"]\)(?![.(\[])"


def _names(lines: list[str]) -> set[str]:
    return {name for line in lines for name in re.findall(r"[A-Za-z_]\w*", line[:300])}
