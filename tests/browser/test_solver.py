import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def solver(page, site):
    page.goto(f"{site}/solver.ipynb")
    expect(page.locator(".cc-stats")).to_contain_text("61,917,364,224")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_it_wins_the_headline_board_and_can_go_back(solver):
    solver.get_by_label("Secret", exact=True).select_option("Typed in")
    solver.get_by_label("Your secret").fill("LLKKABCDEF")
    solver.keyboard.press("Enter")
    expect(solver.get_by_role("img", name="L, L, K, K, A, B, C, D, E, F")).to_be_visible()
    press(solver, "Run")
    expect(solver.get_by_text(re.compile(r"Solved in \d+ guesses"))).to_be_visible()
    expect(solver.locator(".js-plotly-plot")).to_have_count(3)
    for width in (375, 1024, 1280):
        solver.set_viewport_size({"width": width, "height": 800})
        turns = solver.locator(".cc-turns .cc-scroll")
        assert turns.evaluate("turns => turns.scrollWidth <= turns.clientWidth"), f"cut off at {width} px"
    press(solver, "Show turn 4")
    expect(solver.get_by_text("The hill climb")).to_be_visible()
    expect(solver.locator(".cc-stats")).to_contain_text("bits gained")
    press(solver, "Go back to this turn")
    expect(solver.locator(".cc-turns tbody tr")).to_have_count(4)
    press(solver, "Undo")
    expect(solver.locator(".cc-turns tbody tr")).to_have_count(3)


def test_a_secret_in_the_head_and_an_impossible_answer(solver):
    solver.get_by_label("Secret", exact=True).select_option("In my head")
    press(solver, "Count, then halve")
    expect(solver.get_by_role("img", name="A, A, A, A, A, A, A, A, A, A").first).to_be_visible()
    press(solver, "9 black")
    press(solver, "Answer")
    expect(solver.locator(".cc-stats")).to_contain_text("110")
    press(solver, "5 black")
    press(solver, "Answer")
    expect(solver.get_by_text("The possible answers are: 0 black; 1 black.")).to_be_visible()
    expect(solver.locator(".cc-stats")).to_contain_text("110")


def test_an_unavailable_strategy_says_why(solver):
    solver.get_by_label("Symbols").select_option("6")
    expect(solver.get_by_role("button", name="Count, then halve")).to_be_disabled()
    expect(solver.get_by_text("it needs a blank")).to_be_visible()


def test_long_work_can_be_cancelled(solver):
    solver.get_by_label("Positions", exact=True).select_option("63")
    expect(solver.locator(".cc-stats")).to_contain_text(f"{12**63:,}")
    press(solver, "Run")
    expect(solver.locator(".cc-turns")).to_be_visible()
    press(solver, "Cancel")
    expect(solver.get_by_role("button", name="Run")).to_be_enabled()
    expect(solver.get_by_text("Solved in")).to_be_hidden()
