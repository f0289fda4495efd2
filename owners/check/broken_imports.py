"""Finds the imports that resolved before a change, and do not after it."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..graph import edges, listing
from ..graph.git import Git
from ..graph.imports import Resolver, family_of, submodule
from ..graph.listing import stem_of
from ..graph.store import Store
from .change import Change
from .import_doubts import has_stand_in, is_optional, may_mean_another, text_of

_NOT_CODE = re.compile(
    r"(?s)\"\"\".*?\"\"\"|'''.*?'''|/\*.*?\*/|\"[^\"\n]*\"|'[^'\n]*'|(?:# |//)[^\n]*"
)
# With one of these, a module can offer a name that it does not spell.
_OPEN_ENDED = re.compile(r"import \*|export \*|^def __getattr__|globals\(\)|sys\.modules", re.M)


def code_of(root: Path, path: str) -> str:
    """Return a file's text without its comments and strings, roughly."""
    return _NOT_CODE.sub(" ", text_of(root, path))


def resolver_before(store: Store, change: Change) -> Resolver:
    new = {path for path, edit in change.edits.items() if edit.new or edit.moved_from}
    return Resolver(store, (store.files.keys() | change.edits.keys()) - new)


def of_modules(store: Store, git: Git, change: Change) -> Iterator[tuple[str, str]]:
    """Yield each file that imports one that has moved or gone, with a sentence that says so."""
    gone = change.edits.keys() - store.files.keys()
    if not gone:
        return
    before, now = resolver_before(store, change), Resolver(store, store.files)
    moves = {edit.moved_from: path for path, edit in change.edits.items() if edit.moved_from}
    for path, uses in edges.all_uses(store):
        earlier = change.edits[path].moved_from or path if path in change.edits else path
        modules = list(uses.get("imports", ()))
        if family_of(path) == "python":
            modules += [submodule(*member.split(" ", 1)) for member in uses.get("members", ())]
        for module in modules:
            targets = before.resolve(earlier, module)
            affected = targets and (earlier != path or gone.issuperset(targets))
            if not affected or now.resolve(path, module):
                continue
            target = targets[0]
            if is_optional(git.root, path, stem_of(target.removesuffix("/__init__.py"))):
                continue
            if may_mean_another(git, change, path, module, target):
                continue
            if target not in gone:
                yield path, f"imports {module}, which does not lead to {target} from its new place"
            elif not has_stand_in(store, git.root, target, path, module):
                fate = f"moves to {moves[target]}" if target in moves else "deletes"
                yield path, f"imports {target}, which the change {fate}"


def of_names(store: Store, root: Path, change: Change) -> Iterator[tuple[str, str]]:
    """Yield each file that imports a name from a module that no longer has it."""
    lost: dict[str, set[str]] = {}
    for path in change.edits.keys() & store.files.keys():
        if family_of(path) in ("python", "javascript") and change.edits[path].removed:
            lost[path] = unbound(store, root, path, change.edits[path].removed)
    names = set[str]().union(*lost.values())
    now = Resolver(store, store.files)
    for path, uses in edges.all_uses(store) if names else ():
        for module, name in (member.split(" ", 1) for member in uses.get("members", ())):
            targets = now.resolve(path, module) if name in names else []
            if targets and all(name in lost.get(target, ()) for target in targets):
                if family_of(path) == "python" and now.resolve(path, submodule(module, name)):
                    continue
                if not is_optional(root, path, name):
                    yield path, f"imports {name} from {targets[0]}, which no longer has it"


def unbound(store: Store, root: Path, path: str, removed: list[str]) -> set[str]:
    """Return the names on removed lines that the file now at most calls."""
    code, file = code_of(root, path), store.files[path]
    if file.state != "parsed" or _OPEN_ENDED.search(code):
        return set()
    definitions = list(edges.outermost(edges.definitions_in(store, file)))
    bound = {each.name for each in definitions}
    if family_of(path) == "python" and not re.search(r"\bglobal ", code):
        # A parameter or a local variable of that name is not the module's.
        inner = {n for d in definitions if d.kind != "value" for n in range(d.line, d.last + 1)}
        lines = enumerate(listing.read_lines(root, path), 1)
        code = _NOT_CODE.sub(" ", "\n".join(line for n, line in lines if n not in inner))
    bound.update(re.findall(r"(?:(?<![\w.$])|(?<=exports\.))([\w$]+)(?![\w$(])", code))
    return {name for line in removed for name in re.findall(r"[\w$]+", line)} - bound - {"default"}
