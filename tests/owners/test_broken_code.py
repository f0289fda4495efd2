"""`check` always warns of an import or a reference that the change certainly breaks."""

import pytest

PACKAGE = {"shop/__init__.py": "", "shop/tax.py": "def rate():\n    return 1\n"}
JAVASCRIPT = {"tax.js": "function rate() {}\n"}
RUST = {"src/lib.rs": "mod tax;\nmod a;\n", "src/tax.rs": "pub fn rate() {}\n"}
GO = {
    "go.mod": "module x.org\n",
    "tax/tax.go": "package tax\nfunc Rate() int { return 1 }\n",
    "tax/doc.go": "package tax\n",
}


def broken(repo, before, after):
    """Commit `before`, and then write the files of `after`, where None deletes."""
    repo.commit("Begin", before)
    for path in [path for path, text in after.items() if text is None]:
        repo.git("rm", "--quiet", path)
    repo.write({path: text for path, text in after.items() if text is not None})
    repo.git("add", "--all")
    return {each.path: each.evidence for each in repo.ask("check", "HEAD").files if each.score == 1}


def test_moving_a_module_that_seventy_files_import_fails_a_strict_check(repo, owners):
    users = {f"shop/user{n}.py": "from shop.tax import rate\n" for n in range(70)}
    repo.commit("Begin", PACKAGE | users)
    repo.git("mv", "shop/tax.py", "shop/duty.py")

    said = owners("check", repo.root, "--strict", status=1)

    assert "! 1.00  shop/user0.py" in said
    assert "imports shop/tax.py, which the change moves to shop/duty.py" in said


@pytest.mark.parametrize(
    ("gone", "user", "line"),
    [
        ("shop/tax.py", "shop/cart.py", "from . import tax"),
        ("src/shop/tax.py", "tests/test_tax.py", "import shop.tax"),
        ("lib/tax/index.js", "lib/cart.js", "const tax = require('./tax')"),
        ("lib/tax.ts", "web/cart.ts", "import { rate } from '../lib/tax.js'"),
        ("include/tax.h", "src/cart.c", '#include "tax.h"'),
        ("tax/tax.go", "main.go", 'package main\nimport "example.com/shop/tax"'),
        ("src/shop/Tax.java", "src/web/Cart.java", "import shop.Tax;"),
        ("src/shop/Tax.kt", "src/web/Cart.kt", "import shop.Tax"),
        ("src/tax.rs", "src/lib.rs", "mod tax;"),
        ("src/tax.rs", "src/cart.rs", "use crate::tax::rate;"),
        ("lib/tax.rb", "lib/cart.rb", "require_relative 'tax'"),
    ],
)
def test_an_import_of_a_deleted_file_is_broken(repo, gone, user, line):
    before = {"go.mod": "module example.com/shop\n", gone: "\n", user: f"{line}\n"}

    found = broken(repo, before, {gone: None})

    assert found == {user: (f"imports {gone}, which the change deletes",)}


@pytest.mark.parametrize(
    ("top", "module", "folder"),
    [
        ("", "shop", "tax"),
        ("", "shop", "internal/tax"),
        ("", "acme/shop", "tax"),
        ("", "shop", ""),
        ("", "database", "tax"),
        ("server/", "shop", "tax"),
        ("server/", "example.com/shop", "tax"),
    ],
)
def test_a_go_import_leads_into_its_module_with_or_without_a_host(repo, top, module, folder):
    gone, user = top + f"{folder}/tax.go".lstrip("/"), f"{top}cmd/main.go"
    imported = f"{module}/{folder}".rstrip("/")
    before = {f"{top}go.mod": f"module {module}\n", user: f'package main\nimport "{imported}"\n'}

    found = broken(repo, before | {gone: "package tax\n"}, {gone: None})

    assert found == {user: (f"imports {gone}, which the change deletes",)}


@pytest.mark.parametrize(("imported", "users"), [("shop/http", ["a.go"]), ("net/http", [])])
def test_gos_own_package_is_told_from_one_of_a_module_without_a_host(repo, imported, users):
    before = {
        "go.mod": "module shop\n",
        "http/get.go": "package http\nfunc Get() int { return 1 }\n",
        "a.go": f'package a\nimport "{imported}"\nvar a = http.Get()\n',
    }

    assert list(broken(repo, before, {"http/get.go": "package http\n"})) == users


@pytest.mark.parametrize("library", ["errors", "github.com/pkg/errors"])
def test_a_go_package_that_a_library_of_the_same_name_replaces_breaks_nothing(repo, library):
    def user(imported):
        return f'package main\nimport "{imported}"\nvar e = errors.New("no")\n'

    before = {
        "go.mod": "module example.com/shop\n",
        "errors/errors.go": "package errors\nfunc New(s string) error { return nil }\n",
        "main.go": user("example.com/shop/errors"),
    }

    assert broken(repo, before, {"errors/errors.go": None, "main.go": user(library)}) == {}


def test_a_moved_files_own_relative_import_is_broken(repo):
    cart = "from .tax import rate\n"
    found = broken(repo, PACKAGE | {"shop/a.py": cart}, {"shop/a.py": None, "web/a.py": cart})

    assert list(found) == ["web/a.py"]


@pytest.mark.parametrize(
    ("before", "source", "left", "user", "text"),
    [
        (PACKAGE, "shop/tax.py", "# rate has gone\n", "a.py", "from shop.tax import rate as r\n"),
        (PACKAGE, "shop/tax.py", "def f(rate): ...\n", "a.py", "from shop.tax import rate\n"),
        (PACKAGE, "shop/tax.py", "", "a.py", "from shop import tax as t\nt.rate()\n"),
        (PACKAGE, "shop/tax.py", "", "a.py", "import shop.tax\nshop.tax.rate()\n"),
        (PACKAGE, "shop/tax.py", "", "a.py", "import os, shop.tax as t\nt.rate()\n"),
        (PACKAGE, "shop/tax.py", "", "shop/a.py", "from . import tax\ntax.rate()\n"),
        (PACKAGE, "shop/tax.py", "", "a.py", "from shop import (\n  a,\n  tax,\n)\ntax.rate()\n"),
        (PACKAGE, "shop/tax.py", "", "a.py", "from shop import a, \\\n  tax\ntax.rate()\n"),
        (JAVASCRIPT, "tax.js", "", "a.js", "const tax = require('./tax')\ntax.rate()\n"),
        (JAVASCRIPT, "tax.js", "", "a.js", "import * as t from './tax'\nf(...t.rate())\n"),
        (RUST, "src/tax.rs", "", "src/a.rs", "use crate::tax;\nfn a() { tax::rate(); }\n"),
        ({"t.js": "export const rate = 1\n"}, "t.js", "", "a.js", "import { rate } from './t'\n"),
        (
            {"t.js": "function rate() {}\n"},
            "t.js",
            "",
            "a.js",
            "let {rate} = require('./t')\nrate()",
        ),
        (GO, "tax/tax.go", "package tax\n", "tax/a.go", "package tax\nvar a = Rate()\n"),
        (GO, "tax/tax.go", None, "a.go", 'package a\nimport "x.org/tax"\nvar a = tax.Rate()\n'),
        ({"t.c": "int rate(void) { return 1; }\n"}, "t.c", "", "a.c", "int a() { rate(); }\n"),
    ],
)
def test_a_use_of_a_removed_name_is_broken(repo, before, source, left, user, text):
    found = broken(repo, before | {user: text}, {source: left})

    assert list(found) == [user]
    assert source in found[user][0]


@pytest.mark.parametrize(
    ("user", "after"),
    [
        ("from shop.tax import rate", {"shop/tax.py": "from shop.duty import rate\n"}),
        ("from shop.tax import rate", {"shop/tax.py": "from shop.duty import *\n"}),
        ("import shop.tax", {"shop/tax.py": None, "shop/tax/__init__.py": "a = 1\n"}),
        ("import shop", {"shop/__init__.py": None}),
        ("import tax", {"shop/tax.py": None}),
        ("import shop.tax\nloan.rate()", {"shop/tax.py": ""}),
    ],
)
def test_what_may_still_work_is_not_called_broken(repo, user, after):
    assert broken(repo, PACKAGE | {"a.py": f"{user}\n"}, after) == {}


@pytest.mark.parametrize(
    ("before", "source", "user", "text"),
    [
        (JAVASCRIPT, "tax.js", "a.js", "const { make } = require('./tax')\ntax.rate()"),
        (JAVASCRIPT, "tax.js", "a.js", "const tax = require('./tax').make()\ntax.rate()"),
        (JAVASCRIPT, "tax.js", "a.js", "const tax = require('./tax')\ncart.tax.rate()"),
        (PACKAGE, "shop/tax.py", "a.py", "from shop.tax import make\ntax.rate()"),
        (PACKAGE, "shop/tax.py", "a.py", "import shop.tax\ntax.rate()"),
        (PACKAGE, "shop/tax.py", "a.py", "from shop import tax\ncart.tax.rate()"),
        (PACKAGE, "shop/tax.py", "a.py", "from shop import tax as t\ntax.rate()"),
        (RUST, "src/tax.rs", "src/a.rs", "use crate::tax;\nfn a() { tax.rate(); }"),
        ({"tax.rb": "def rate\nend\n"}, "tax.rb", "a.rb", "require_relative 'tax'\ntax.rate()"),
    ],
)
def test_an_object_that_is_named_like_a_module_keeps_its_methods(repo, before, source, user, text):
    assert broken(repo, before | {user: f"{text}\n"}, {source: ""}) == {}


@pytest.mark.parametrize(
    ("gone", "user", "line"),
    [
        ("errors/a.go", "main.go", 'package main\nimport "errors"'),
        ("errors/a.go", "main.go", 'package main\nimport "github.com/pkg/errors"'),
        ("lib/shop/json.rb", "lib/shop/cart.rb", "require 'json'"),
        ("compat/time.h", "src/cart.c", "#include <time.h>"),
        ("src/Log/Logger.php", "src/Cart.php", "<?php\nuse Psr\\Log\\Logger;"),
        ("src/log.rs", "src/lib.rs", "use log::info;"),
        ("shop/fast.py", "a.py", "try:\n    import shop.fast\nexcept ImportError:\n    pass"),
    ],
)
def test_a_librarys_or_an_optional_import_outlives_a_file_of_its_name(repo, gone, user, line):
    text = "<?php\nnamespace Shop\\Log;\n" if gone.endswith(".php") else "\n"
    before = {"go.mod": "module x.org/shop\n", gone: text, user: f"{line}\n"}

    assert broken(repo, before, {gone: None}) == {}


def test_a_file_that_is_now_generated_and_ignored_is_not_gone(repo):
    repo.commit("Begin", PACKAGE | {"a.py": "import shop.tax\n"})
    repo.git("rm", "--cached", "shop/tax.py")
    repo.write({".gitignore": "tax.py\n"})

    assert [each for each in repo.ask("check", "HEAD").files if each.score == 1] == []


def test_a_kotlin_file_may_move_and_keep_its_package(repo):
    tax = "package shop\nclass Tax\n"
    before = {"src/shop/Tax.kt": tax, "src/Cart.kt": "import shop.Tax\n"}

    assert broken(repo, before, {"src/shop/Tax.kt": None, "src/Tax.kt": tax}) == {}


def test_a_function_that_an_earlier_star_import_supplies_is_still_there(repo):
    star, tax = "from shop.duty import *\n", PACKAGE["shop/tax.py"]
    before = {"shop/tax.py": star + tax, "a.py": "from shop import tax\ntax.rate()\n"}

    assert broken(repo, PACKAGE | before, {"shop/tax.py": star}) == {}


def test_a_function_that_moves_to_another_module_is_lost_to_users_of_the_first(repo):
    before = PACKAGE | {"a.py": "from shop import tax\ntax.rate()\n"}
    after = {"shop/tax.py": "a = 1\n", "shop/duty.py": "import b\n" * 9 + PACKAGE["shop/tax.py"]}

    assert list(broken(repo, before, after)) == ["a.py"]
