import re
from functools import partial
from pathlib import Path

import pytest

from bot.api import open_league
from bot.commands.reference import reference
from testbed.asking import SERVER

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_command_reference_is_current():
    written = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert written == reference(), "run: python -m bot.commands.reference > docs/commands.md"


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", ["keepers", "picks", "players", "season"])
def test_the_python_examples_run_on_the_demo(page, demo_app, monkeypatch):
    monkeypatch.setattr("bot.api.App", lambda _settings: demo_app)
    monkeypatch.setattr("bot.api.open_league", partial(open_league, server=SERVER))
    pages = (ROOT / "docs" / f"{name}.md" for name in ("architecture", page))
    texts = (page.read_text(encoding="utf-8") for page in pages)
    exec("".join(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1] for text in texts), {})
