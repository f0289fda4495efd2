"""The manual's links, and the source's references to the manual, lead somewhere."""

import re
from collections import Counter
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.support.tools import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
MARKDOWN = MarkdownIt("commonmark").enable("table")
PAGE_PATH = re.compile(r"(?<![\w/])docs/[\w./-]+\.md(?:#[\w-]+)?")


def links_in(text):
    """Return the targets of links and images, apart from those on other sites."""
    spans = (span for token in MARKDOWN.parse(text) for span in token.children or ())
    targets = (span.attrs.get("href") or span.attrs.get("src") for span in spans)
    return [unquote(target) for target in targets if target and not urlsplit(target).scheme]


def anchors_in(text):
    """Return the anchors that GitHub gives the headings. It numbers a repeated one."""
    tokens, seen, anchors = MARKDOWN.parse(text), Counter(), set()
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            title = "".join(span.content for span in tokens[index + 1].children)
            slug = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            anchors.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
            seen[slug] += 1
    return anchors


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not anchor:
        return target.exists()
    return target.is_file() and anchor in anchors_in(target.read_text())


def broken_links(page):
    return [link for link in links_in(page.read_text()) if not resolves(link, page)]


def source_files():
    """Yield the files of every package, the prompts included, and of the scripts and deploy."""
    packages = [path.resolve() for path in (ROOT / "beekeep").iterdir()]
    for place in (*packages, *(ROOT / name for name in ("scripts", "deploy", "bench", ".ci"))):
        for path in (place, *place.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_anchor_in_a_page_resolves(page):
    assert broken_links(page) == []


def test_a_missing_page_image_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# `[jira]`\n\n## Jira\n\n```sh\n# comment\n[code](unchecked.md)\n```\n\n"
        "[first](#jira) [second](page.md#jira-1) [site](https://example.com/a.md)\n"
        "[over two\nlines](gone.md) ![image](gone.png)\n\n"
        "| Table |\n|---|\n| [not a heading](#comment) |\n"
    )

    assert broken_links(page) == ["gone.md", "gone.png", "#comment"]


def test_the_readme_links_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links_in(README.read_text())}

    assert set(PAGES) - linked - {README} == set()


def test_every_page_that_the_source_names_exists():
    named = [
        (str(path.relative_to(ROOT.resolve())), link)
        for path in source_files()
        for link in PAGE_PATH.findall(path.read_text(errors="replace"))
    ]

    assert named
    assert [(source, link) for source, link in named if not resolves(link, README)] == []
