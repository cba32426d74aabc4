"""The feedback page, in a real browser."""

import re
import shutil

import pytest
from playwright.sync_api import sync_playwright
from results import (
    FINAL,
    PATH,
    SYNTAX_ERROR,
    corridor,
    exercise,
    grid_example,
    group,
    path_example,
    result,
)

from grader.report import html

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
BROKEN_WORDS = """() => {
  const broken = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    for (const word of node.data.matchAll(/[\\p{L}\\d]{2,}/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def crowded_page(tmp_path):
    maze, way = corridor(61)
    examples = [
        path_example(PATH[::-1], wrong_cell=(2, 2), printed="a long line " * 20),
        grid_example([[0, 1, None], [1, 12345, 3], [2, 3, "a name"]], wrong_cell=(0, 2)),
        path_example(way[:300], maze=maze, end=(60, 60), expected=way, wrong_cell=(8, 51)),
    ]
    groups = [group("loops-and-order", 3.75, about="mazes with loops", reason="It goes backwards.")]
    failed = [exercise(each, groups, f"shortest-path-{n}") for n, each in enumerate(examples)]
    path = tmp_path / "page.html"
    path.write_text(html.render(result(*failed, errors=(SYNTAX_ERROR,), final=FINAL)), "utf-8")
    return path


def visit(browser, path, **options):
    page, surprises = browser.new_page(**options), []
    page.on("request", lambda request: request.url.startswith("file:") or surprises.append(request))
    page.on("pageerror", surprises.append)
    page.goto(path.as_uri())
    assert surprises == []
    return page


def background(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


def test_a_page_fits_a_small_phone_with_no_word_broken(browser, crowded_page, example_results):
    for path in (crowded_page, example_results[0] / "feedback/hana.html"):
        page = visit(browser, path, viewport={"width": 320, "height": 600})
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert page.evaluate(BROKEN_WORDS) == []
        assert page.locator(".maze .wrong").count() >= 1
        assert re.search(r"Expected\s+\[\(\d, \d\), ", page.inner_text("body"))


def test_a_dark_page_prints_on_white_with_its_points_by_group(browser, crowded_page):
    page = visit(browser, crowded_page, color_scheme="dark")
    assert background(page) == "rgb(18, 22, 27)"
    page.emulate_media(media="print")
    assert background(page) == "rgb(255, 255, 255)"
    assert page.inner_text("body").count("Mazes with loops: It goes backwards.") == 3


def test_a_values_text_stays_inside_its_cell(browser, crowded_page):
    page = visit(browser, crowded_page)
    widths = page.locator(".maze .value").evaluate_all("all => all.map(t => t.getBBox().width)")
    assert len(widths) > 10 and max(widths) < 10
