"""The worksheet and its key print on one page each, and the key agrees with the engine."""

import math
import re
from pathlib import Path

import pytest

import colorcode as cc

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("name", ["worksheet.html", "worksheet-key.html"])
def test_it_prints_on_one_page(page, name, paper):
    page.goto((DOCS / name).as_uri())
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_the_key_is_right(page):
    page.goto((DOCS / "worksheet-key.html").as_uri())
    answers, start = page.locator("li"), cc.Candidates(cc.MEDIUM)

    def rows(question):
        return [row.split("\t") for row in answers.nth(question - 1).locator("tr").all_inner_texts()[1:]]

    def bold(question):
        return [float(text) for text in answers.nth(question - 1).locator("b").all_inner_texts()]

    assert [cc.MEDIUM.score(*row[:2]) for row in rows(1)] == [(int(b), int(w)) for *_, b, w in rows(1)]
    fit = [
        code in start.after("1122", (1, 1)) for code in answers.nth(1).locator("code").all_inner_texts()[:5]
    ]
    assert fit == [True, True, True, False, False]
    assert bold(2) == [start.after("1123", (0, 0)).count]
    assert [math.log2(int(a) / int(b)) for a, b, _ in rows(3)] == [int(row[2]) for row in rows(3)]
    assert bold(4) == [cc.entropy([8, 4, 2, 2]), cc.entropy([4] * 4)]
    for parts, *scores in rows(5):
        sizes = [int(size) for size in parts.split()]
        assert list(map(float, scores)) == [f(sizes) for f in (cc.worst_case, cc.expected_size, cc.entropy)]
    three = cc.Candidates(cc.MEDIUM, [("2221", (3, 0)), ("2222", (3, 0)), ("2226", (3, 0))])
    assert list(three.partition("3334").values()) == [1, 1, 1]
    assert bold(7) == [cc.optimal(three).total] * 2
    assert bold(8) == [cc.Candidates(cc.Rules(4, 3, white_pins=False), [("ABCA", 2)]).count]
