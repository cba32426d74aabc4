"""The feedback page, in a real browser."""

import re

import pytest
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
from watching import example_of

from grader.report import html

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


@pytest.fixture
def crowded_page():
    maze, way = corridor(61)
    examples = [
        path_example(PATH[::-1], wrong_cell=(2, 2), printed="a long line " * 20),
        grid_example([[0, 1, None], [1, 12345, 3], [2, 3, "a name"]], wrong_cell=(0, 2)),
        path_example(way[:300], maze=maze, end=(60, 60), expected=way, wrong_cell=(8, 51)),
        example_of("def solve(maze, start, end):\n    return maze[start[0]][start[1] + 4]"),
    ]
    groups = [group("loops-and-order", 3.75, about="mazes with loops", reason="It goes backwards.")]
    failed = [exercise(each, groups, f"shortest-path-{n}") for n, each in enumerate(examples)]
    return html.render(result(*failed, errors=(SYNTAX_ERROR,), final=FINAL))


def background(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


def test_a_page_fits_a_small_phone_with_no_word_broken(visit, crowded_page):
    page = visit(crowded_page, width=320)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate(BROKEN_WORDS) == []
    assert page.locator(".maze .wrong").count() >= 1 and page.is_visible(".replay")
    assert re.search(r"Expected\s+\[\(\d, \d\), ", page.inner_text("body"))


def test_a_dark_page_prints_on_white_with_its_points_by_group(visit, crowded_page):
    page = visit(crowded_page, scheme="dark")
    assert background(page) == "rgb(18, 22, 27)"
    page.emulate_media(media="print")
    assert background(page) == "rgb(255, 255, 255)"
    assert page.inner_text("body").count("Mazes with loops. It goes backwards.") == 4


def test_a_values_text_stays_inside_its_cell(visit, crowded_page):
    page = visit(crowded_page)
    widths = page.locator(".maze .value").evaluate_all("all => all.map(t => t.getBBox().width)")
    assert len(widths) > 10 and max(widths) < 10
