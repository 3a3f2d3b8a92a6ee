"""The examples in the README and the docs run, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

import colorcode
import colorcode.figures
import colorcode.widgets

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for example in examples(page):
        exec(compile(example, page.name, "exec"), namespace)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    "module", [colorcode, colorcode.figures, colorcode.widgets], ids=lambda m: m.__name__
)
def test_every_public_name_exists_and_is_in_the_reference(module):
    reference = (ROOT / "docs" / "api.md").read_text("utf-8")
    for name in module.__all__:
        assert getattr(module, name) is not None
        assert re.search(rf"`{name}\b", reference), name
