"""Resolves what a file imports to the files of the repository, without running any build tool."""

import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from . import edges
from .languages import grammar_of
from .listing import folder_of, role_of, stem_of
from .store import Store

_SCRIPTS = (".js", ".ts", ".tsx", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts", ".json")
_ENDINGS = {
    "python": (".py", ".pyi", "/__init__.py", "/__init__.pyi"),
    "javascript": ("", *_SCRIPTS, *(f"/index{ending}" for ending in _SCRIPTS)),
    "java": (".java", ".kt"),
    "php": (".php",),
    "ruby": ("", ".rb"),
    "rust": (".rs", "/mod.rs"),
}
_FAMILIES = {"typescript": "javascript", "kotlin": "java", "cpp": "c"}
_TEST_AFFIX = re.compile(r"^(unit)?tests?_|[_-](tests?|spec)$|(?<=[a-z0-9])(Tests?|Spec)$")
_RE_EXPORTS = 3  # how many modules a public name is followed through


def family_of(path: str) -> str | None:
    """Name the language whose rules for imports a file follows."""
    grammar = grammar_of(path)
    return _FAMILIES.get(grammar.name, grammar.name) if grammar else None


def is_named_as_test(path: str) -> bool:
    """Say whether a file is code whose own name marks it as a test, or whose folder must."""
    name = path.rpartition("/")[2]
    marked = _TEST_AFFIX.search(stem_of(name)) or re.search(r"\.(test|spec)\.", name)
    return bool(grammar_of(path) and (marked or re.search(r"(^|/)__tests__/|tests/\w+\.rs$", path)))


class Resolver:
    """Resolves imports among these paths, with the Go modules that the store has now."""

    def __init__(self, store: Store, paths: Iterable[str]) -> None:
        self._store = store
        self._paths = set(paths)

    def resolve(self, importer: str, module: str) -> list[str]:
        """Return the files that an import may mean. A library outside the repository has none."""
        family, here = family_of(importer), folder_of(importer)
        endings = _ENDINGS.get(family or "", ("",))
        match family:
            case "python":
                return self._python(here, module)
            case "javascript":
                return self._script(here, module)
            case "go":
                return self._go_package(here, module)
            case "rust":
                return self._rust(importer, module)
            case "java":  # the last part may be a member of the class
                path = module.replace(".", "/")
                return self._ending(path, endings) or self._ending(path.rpartition("/")[0], endings)
            case "php":  # the first part is the vendor's name for a folder such as src/
                return self._ending(module.replace("\\", "/").split("/", 1)[-1], endings)
            case "c" | "ruby" | "bash":
                return self._at(here + module, endings) or self._ending(module, endings)
        return []

    def namesakes(self, test: str) -> list[str]:
        """Find the source file that a test is named for. Of several, the folders decide."""
        stem, suffix = _TEST_AFFIX.sub("", stem_of(test)), test.rpartition(".")[2]
        parts = re.split("[_-]", stem)
        # test_utils_url.py may test utils/url.py.
        for start in range(len(parts)):
            name = f"{stem[len('_'.join(parts[:start])) + bool(start) :]}.{suffix}"
            named = [*self._by_name.get(name, ()), *self._by_name.get(f"_{name}", ())]
            folders = {*test.split("/")[:-1], *parts[:start]}
            nearness = {
                path: (len(folders & (theirs := set(path.split("/")[:-1]))), -len(theirs))
                for path in named
                if role_of(path) == "source" and set(parts[:start]) <= set(re.split("[/_-]", path))
            }
            if nearness:
                best = max(nearness.values())
                return [path for path, near in nearness.items() if near == best]
        return []

    def _python(self, here: str, module: str) -> list[str]:
        name, endings = module.lstrip("."), _ENDINGS["python"]
        path, dots = name.replace(".", "/"), len(module) - len(name)
        if dots:
            return self._at(f"./{here}{'../' * (dots - 1)}{path}", endings)
        return [found for found in self._ending(path, endings) if self._on_path(here, found, path)]

    def _on_path(self, here: str, found: str, path: str) -> bool:
        """Say whether Python would look for the module `path` in the folder where it was found."""
        top = found[: f"/{found}".rfind(f"/{path}")]
        if f"{top}__init__.py" in self._paths:  # `import json` does not mean shop/json.py
            return False
        first = path.partition("/")[0]
        near = here.startswith(top) or top.endswith(("src/", "lib/"))
        package = f"{top}{first}/__init__.py" in self._paths and role_of(top) != "test"
        return here == top or (first not in sys.stdlib_module_names and (near or package))

    def _script(self, here: str, module: str) -> list[str]:
        if not module.startswith("."):
            return []
        # TypeScript imports a.ts as "./a.js".
        spellings = (module, posixpath.splitext(module)[0])
        return next(
            filter(None, (self._at(here + s, _ENDINGS["javascript"]) for s in spellings)), []
        )

    def _go_package(self, here: str, module: str) -> list[str]:
        """The path is a module's name and then a folder. The importer's own module comes first."""
        path, modules = f"{module}/", self._go_modules
        own = max(filter(here.startswith, modules), key=len, default=None)
        folders = [
            top + path.removeprefix(name)
            for top in sorted(modules, key=lambda top: top != own)
            if path.startswith(name := "" if modules[top] == "std" else f"{modules[top]}/")
        ]
        folders += [] if own is None else [f"{own}vendor/{path}"]
        return next(filter(None, map(self._go_packages.get, folders)), [])

    def _rust(self, importer: str, module: str) -> list[str]:
        top = importer.endswith(("/mod.rs", "/lib.rs", "/main.rs"))
        base = folder_of(importer) if top else importer.removesuffix(".rs") + "/"
        parts = [".." if part == "super" else part for part in module.split("::") if part != "self"]
        if parts[:1] == ["crate"]:
            base, parts = importer[: importer.rfind("src/") + 4], parts[1:]
        paths = (base + "/".join(parts[:end]) for end in range(len(parts), 0, -1))
        return next(filter(None, (self._at(path, _ENDINGS["rust"]) for path in paths)), [])

    def _at(self, path: str, endings: Iterable[str]) -> list[str]:
        spellings = (posixpath.normpath(posixpath.normpath(path) + ending) for ending in endings)
        return [found for found in spellings if found in self._paths][:1]

    def _ending(self, path: str, endings: Iterable[str]) -> list[str]:
        return [
            found
            for wanted in (path + ending for ending in endings)
            for found in self._by_name.get(wanted.rpartition("/")[2], ())
            if f"/{found}".endswith(f"/{wanted}")
        ]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in sorted(self._paths):
            found[path.rpartition("/")[2]].append(path)
        return found

    @cached_property
    def _go_modules(self) -> dict[str, str]:
        """Return the name of each module by its folder. `std` is Go's own library."""
        return {
            folder_of(path): name
            for path, file in self._store.files_at(self._by_name.get("go.mod", ())).items()
            for name in edges.uses_in(self._store, file).get("module", ())
        }

    @cached_property
    def _go_packages(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in sorted(self._paths):
            if path.endswith(".go") and not path.endswith("_test.go"):
                found[folder_of(path)].append(path)
        return found


class ImportGraph:
    """The resolved imports of one state of the index, worked out as they are asked for."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._uses: dict[str, dict[str, list[str]]] = {}
        self._imported: dict[str, set[str]] = {}
        self._behind: dict[tuple[str, str, str], list[str]] = {}

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self._store, self._store.columns("path")[0])

    def imported_by(self, path: str) -> set[str]:
        """Return the files that a file imports, and those behind the names that it imports."""
        if path not in self._imported:
            uses = self.uses(path)
            found = {f for m in uses.get("imports", ()) for f in self.resolver.resolve(path, m)}
            for member in uses.get("members", ()):
                module, _, name = member.rpartition(" ")
                found.update(self.behind(path, module, name))
            self._imported[path] = found - {path}
        return self._imported[path]

    def behind(self, importer: str, module: str, name: str, steps: int = _RE_EXPORTS) -> list[str]:
        """Find the file that `from module import name` ends at, through any that pass it on."""
        key = (folder_of(importer) if module.startswith(".") else "", module, name)
        if key not in self._behind:
            self._behind[key] = self._follow(importer, module, name, steps)
        return self._behind[key]

    def uses(self, path: str) -> dict[str, list[str]]:
        if path not in self._uses:
            file = self._store.files_at([path]).get(path)
            self._uses[path] = edges.uses_in(self._store, file) if file else {}
        return self._uses[path]

    def _follow(self, importer: str, module: str, name: str, steps: int) -> list[str]:
        if family_of(importer) == "python" and (
            found := self.resolver.resolve(importer, submodule(module, name))
        ):
            return found
        found = self.resolver.resolve(importer, module)
        for path in found if steps else ():
            for member in self.uses(path).get("members", ()):
                if member.endswith(f" {name}"):
                    return self.behind(path, member.rpartition(" ")[0], name, steps - 1)
        return found


def submodule(module: str, name: str) -> str:
    """Spell the Python module that `from module import name` may mean."""
    return module + name if module.endswith(".") else f"{module}.{name}"
