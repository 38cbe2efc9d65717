import re
import tomllib
from functools import partial
from pathlib import Path

import pytest

from bot.api import open_league
from bot.commands.catalog import COMMANDS
from bot.commands.reference import reference
from testbed.asking import SERVER

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def read(path):
    return path.read_text(encoding="utf-8")


def links(page):
    """List the files that a page links to or shows, each with the heading that it names."""
    found = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', read(page))
    return [((page.parent / (path or page.name)).resolve(), anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_command_reference_is_current():
    written = read(DOCS / "commands.md")
    assert written == reference(), "run: python -m bot.commands.reference > docs/commands.md"


def test_the_readme_leads_to_every_page():
    linked = {path for path, _ in links(PAGES[0])}
    assert [page for page in PAGES[1:] if page.resolve() not in linked] == []


def test_every_picture_is_shown():
    shown = {path for page in PAGES for path, _ in links(page)}
    assert [image for image in (DOCS / "images").iterdir() if image.resolve() not in shown] == []


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path)


def test_the_pages_that_the_code_names_exist():
    sources = [
        path for top in ("analytics", "bot", "storage") for path in (ROOT / top).rglob("*.py")
    ]
    texts = map(read, [*sources, ROOT / "Dockerfile", ROOT / "compose.yaml"])
    named = {page for text in texts for page in re.findall(r"docs/[\w/-]+\.md", text)}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


@each_page
def test_the_commands_and_options_shown_exist(page):
    for name, rest in re.findall(r"(?:`|^    )/([a-z]+ [a-z]+)([^`\n]*)", read(page), re.MULTILINE):
        options = {option.name for option in COMMANDS[name].options}
        assert set(re.findall(r" ([a-z-]+):", rest)) <= options, name


def test_the_changelog_begins_with_this_version():
    version = tomllib.loads(read(ROOT / "pyproject.toml"))["project"]["version"]
    assert re.search(r"^## (.*)", read(ROOT / "CHANGELOG.md"), re.MULTILINE)[1] == version


def test_the_python_examples_run_on_the_demo(demo_app, monkeypatch):
    monkeypatch.setattr("bot.api.App", lambda _settings: demo_app)
    monkeypatch.setattr("bot.api.open_league", partial(open_league, server=SERVER))
    # The last section's example needs a slate of the reader's own.
    examples = read(DOCS / "python.md").partition("## Daily fantasy")[0]
    exec("".join(re.findall(r"```python\n(.*?)```", examples, re.DOTALL)), {})
