"""The pages, in a real browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright
from support import REFERENCE, grade, with_body

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


def visit(browser, path, **options):
    page, surprises = browser.new_page(**options), []
    page.on("request", lambda request: request.url.startswith("file:") or surprises.append(request))
    page.on("pageerror", surprises.append)
    page.on("dialog", lambda dialog: (surprises.append(dialog), dialog.dismiss()))
    page.goto(path.as_uri())
    assert surprises == []
    return page


def names(page):
    return page.locator("#students tbody tr:visible td:first-child").all_inner_texts()


@pytest.mark.parametrize(
    ("scheme", "background"), [("light", "255, 255, 255"), ("dark", "18, 22, 27")]
)
@pytest.mark.parametrize("name", ["feedback/hana.html", "feedback/dara.html", "index.html"])
def test_pages_fit_a_phone(browser, example_results, name, scheme, background):
    phone = {"viewport": {"width": 360, "height": 700}, "color_scheme": scheme}
    page = visit(browser, example_results[0] / name, **phone)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert background in page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert page.locator("svg .wrong").count() >= 1
    assert page.locator("svg .route, svg .heat").count() >= 2


def test_the_class_table_sorts_searches_and_links(browser, example_results):
    page = visit(browser, example_results[0] / "index.html")
    page.get_by_role("button", name="Score").click()
    assert names(page)[:2] == ["jo", "gus"]
    page.get_by_role("button", name="Score").click()
    assert names(page)[-1] == "jo"
    page.fill("#search", "SAME CODE")
    assert sorted(names(page)) == ["ada", "ivo"]
    page.fill("#search", "chen")
    page.get_by_role("link", name="source").click()
    assert "迷宫的辅助函数" in page.inner_text("body")
    page.go_back()
    page.get_by_role("link", name="dara").click()
    assert "91/100" in page.inner_text("body")


def test_names_and_messages_stay_text(browser, tmp_path):
    name, markup = "Zoë 李 #1 50% &amp; 'x'", "<img src=x onerror=alert(1)>"
    grade(tmp_path, {name: with_body("dfs_path", f"raise ValueError({markup!r})"), "b": REFERENCE})
    page = visit(browser, tmp_path / "results/index.html")
    page.get_by_role("link", name=name).click()
    assert page.inner_text("h1") == name and markup in page.inner_text("body")
    assert page.locator("img").count() == 0
