"""The package's style sheets."""

import re
from pathlib import Path

import colorcode

# `:has(` or `:not(:has(` on an element that holds the whole page, unless it looks at children only.
PAGE_WIDE = re.compile(r"(?:\bhtml|\bbody|:root|#rendered_cells)[^\s,{]*:has\((?!>)")


def test_no_rule_searches_the_whole_page():
    """The browser would search again for each label that plotly measures, which slows the drawing of every chart."""
    sheets = list(Path(colorcode.__file__).parent.rglob("*.css"))
    assert sheets
    assert PAGE_WIDE.search("body:not(:has(.shown)) p")
    assert [sheet.name for sheet in sheets if PAGE_WIDE.search(sheet.read_text("utf-8"))] == []
