"""A lesson as a reader meets it, and the life of a page's kernel as a browser sees it."""

from playwright.sync_api import expect
from visitor import eventually, fetch


def kernel_of(page):
    return page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').textContent).kernelId")


def test_a_lesson_waits_for_a_prediction_and_answers_back(page, site):
    page.goto(f"{site}/lessons/1-what-a-clue-rules-out.ipynb", timeout=300_000)
    prediction, exercise = page.locator(".cc-predict").first, page.locator(".cc-exercise").first
    expect(prediction).to_be_visible()
    expect(page.get_by_role("heading", name="Pins are pairs")).to_be_hidden()
    assert "now spent" not in page.content() and "def pins" not in page.content()

    prediction.get_by_role("button", name="2 black, 2 white").click()
    expect(prediction).to_contain_text("the secret has three 6s")
    page.get_by_label("Guess", exact=True).fill("6422")
    expect(page.locator(".cc-playground")).to_contain_text("0 black, 4 white")

    for answer, told in (("2 1", "The other way round"), ("1 2", "Right.")):
        exercise.get_by_label("Your answer").fill(answer)
        page.keyboard.press("Enter")
        expect(exercise).to_contain_text(told)

    page.get_by_role("button", name="Or show all of it now.").click()
    expect(page.get_by_role("heading", name="What to keep")).to_be_visible()


def test_a_bar_of_a_partition_opens_on_a_click(page, site):
    page.goto(f"{site}/lessons/3-the-best-opening.ipynb", timeout=300_000)
    page.get_by_role("button", name="Or show all of it now.").first.click()
    page.locator(".cc-chart .point").first.click(force=True)
    expect(page.locator(".cc-playground")).to_contain_text("256 codes left")
    page.get_by_role("button", name="Go on from there").click()
    expect(page.locator(".cc-playground")).to_contain_text("256 codes after 1122")


def test_closing_a_tab_ends_its_kernel(page, site):
    tab = page.context.new_page()
    tab.goto(f"{site}/index.ipynb")
    expect(tab.locator(".cc-header")).to_be_visible()
    kernel = site.replace("voila/render", f"api/kernels/{kernel_of(tab)}")
    assert fetch(kernel)[0] == 200
    tab.close()
    assert eventually(lambda: fetch(kernel)[0] == 404, seconds=30)


def test_a_page_that_lost_its_kernel_offers_a_reload_and_keeps_the_game(page, site):
    page.goto(f"{site}/play.ipynb")
    expect(page.locator(".cc-board:not(.cc-loading)")).to_be_visible()
    page.get_by_role("button", name="Hard").click()
    expect(page.locator(".cc-board")).to_contain_text("1 to 8")
    page.keyboard.type("11223\n")
    expect(page.locator(".cc-rows .cc-pins")).to_have_count(1)

    fetch(site.replace("render", f"api/shutdown/{kernel_of(page)}"), "POST")
    expect(page.locator("#cc-asleep")).to_contain_text("gone to sleep")
    page.get_by_role("button", name="Reload").click()
    expect(page.locator("#cc-asleep")).to_be_hidden()
    expect(page.locator(".cc-rows .cc-pins")).to_have_count(1)
