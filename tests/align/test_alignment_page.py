"""The page, in a real browser."""

import shutil
from dataclasses import replace

import pytest

from postdoc_lib.align.view import as_html
from postdoc_lib.model.deck import Slide

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
QUIET = "gpu quic background-networking component-update sync"


@pytest.fixture(scope="module")
def page():
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        flags = ["--no-first-run", *(f"--disable-{name}" for name in QUIET.split())]
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=flags, timeout=120_000)
        yield browser.new_page(viewport={"width": 1200, "height": 700})
        browser.close()


def shown_slides(page):
    return page.locator(".slide:visible").evaluate_all("all => all.map(x => +x.dataset.number)")


def test_choosing_a_slide_shows_its_passage(page, talk):
    page.goto(talk.html.as_uri())
    page.click('[data-number="11"]')
    passage = page.locator(".passage[aria-current]")
    assert "900 candidate sites" in passage.inner_text()
    assert 0 < passage.bounding_box()["y"] < 400
    page.keyboard.press("ArrowDown")
    assert "Accuracy of the maps" in page.inner_text(".section[aria-current]")
    page.click('[data-number="15"]')
    assert (passage.count(), page.inner_text("#status")) == (
        0,
        "Slide 15 has no passage in this paper",
    )


def test_choosing_a_section_shows_its_slides_and_those_of_its_subsections(page, talk):
    page.goto(talk.html.as_uri())
    page.click(".section:has-text('5 Results')")
    assert shown_slides(page) == [12, 13, 14]
    page.click("#show-all")
    assert len(shown_slides(page)) == len(talk.deck)
    page.check("#only-omitted")
    assert page.locator(".section:visible span").all_inner_texts() == talk.left_out


def test_it_works_inside_a_notebook_and_asks_for_nothing(page, talk):
    asked = []
    page.goto("about:blank")
    page.on("request", lambda request: asked.append(request.url))
    page.set_content(talk._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator('[data-number="3"]').click()
    assert "Introduction" in frame.locator("#status").inner_text()
    assert all(url.startswith("data:") for url in asked)


def test_a_documents_text_stays_text(page, talk):
    markup = '"></button></title></script><i id="leak">$title &amp;'
    parts = tuple(replace(part, heading=markup) for part in talk.paper.parts)
    passages = tuple(replace(x, sentences=(markup, "."), label=markup) for x in talk.paper.passages)
    deck = (Slide(markup, (markup,)), *(replace(x, title=markup) for x in talk.deck[1:]))
    page.goto("about:blank")
    page.set_content(
        as_html(replace(talk.paper, parts=parts, passages=passages), deck, talk.alignment)
    )
    page.click('[data-number="3"]')
    assert page.locator("#leak").count() == 0
    assert page.inner_text("h1") == markup
    assert markup in page.inner_text("#status")
