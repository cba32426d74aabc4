"""The class report and the students' pages, opened from disk in real browsers."""

import shutil

import pytest
from playwright.sync_api import sync_playwright
from support import REFERENCE, ROOT, mazegrade, small_course, with_body, write

from grader.classroom.overview import percent

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
MARKUP, ODD_NAME = "<img src=x onerror=alert(1)>", "Zoë 李 #1 50% &amp; 'x'"
TEMPLATE = (ROOT / "student_template/solver.py").read_text("utf-8")
NAMES = (
    "[...document.querySelectorAll('#students tbody tr:not([hidden]) bdi')].map(e => e.textContent)"
)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    files = {
        "Łukasz Khan.py": REFERENCE,
        "Søren Khan.py": with_body("dfs_path", "return None"),
        "Đặng Minh.py": REFERENCE + "x = 1\n",
        f"{ODD_NAME}.py": with_body("dfs_path", f"raise ValueError({MARKUP!r})"),
        "two/one.py": REFERENCE,
        "two/other.py": with_body("dfs_path", "return 'the other one'"),
        **{f"s{n}.py": TEMPLATE for n in range(1, 26)},
    }
    roster = "".join(f"{name},{n},A,\n" for n, name in enumerate(["Łukasz Khan", "Al Absent"]))
    write(folder, {"export.csv": f"Student,ID,Section,Maze (1)\nPoints Possible,,,14\n{roster}"})
    write(folder, {"out/adjustments.csv": "student,points,reason\nSøren Khan,1,<b>appeal"})
    write(folder / "class", files), small_course(folder / "course")
    mazegrade(
        "grade",
        "class",
        "--out",
        "out",
        "--course",
        "course",
        "--gradebook",
        "export.csv",
        cwd=folder,
        expect=2,
    )
    return folder / "out"


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def page(chromium, results):
    page, surprises = chromium.new_page(viewport={"width": 1366, "height": 650}), []
    page.on("request", lambda request: request.url.startswith("file:") or surprises.append(request))
    page.on("pageerror", surprises.append)
    page.on("dialog", lambda dialog: (surprises.append(dialog), dialog.dismiss()))
    page.goto((results / "index.html").as_uri())
    yield page
    page.close()
    assert surprises == []


class Firefox:
    """As much of Playwright's page as the tests use. Playwright cannot drive a stock Firefox."""

    def __init__(self, driver):
        self._driver, self.go_back, self.reload = driver, driver.back, driver.refresh

    def click(self, selector):
        self._driver.find_element("css selector", selector).click()

    def fill(self, selector, text):
        self._driver.find_element("css selector", selector).send_keys(text)

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def wait_for_load_state(self):
        """Selenium has waited already."""


@pytest.fixture(params=["chromium", "firefox"])
def either(request, results):
    if request.param == "chromium":
        yield request.getfixturevalue("page")
        return
    if not (FIREFOX and shutil.which("geckodriver")):
        pytest.skip("needs Firefox and geckodriver on PATH")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    with webdriver.Firefox(
        options, webdriver.FirefoxService(shutil.which("geckodriver"))
    ) as driver:
        driver.get((results / "index.html").as_uri())
        yield Firefox(driver)


def follow(page, selector):
    page.click(selector)
    page.wait_for_load_state()
    return page.evaluate("document.querySelector('h1').textContent")


def test_search_sort_and_filter_survive_back_and_reload(either):
    page = either

    def is_as_left():
        box = page.evaluate("document.querySelector('#search').value")
        return (box, page.evaluate(NAMES)) == ("khan", ["Søren Khan", "Łukasz Khan"])

    page.fill("#search", "khan")
    assert page.evaluate(NAMES) == ["Łukasz Khan", "Søren Khan"]
    page.click("#students th:nth-child(2) button")
    assert is_as_left()
    assert follow(page, "#students tbody tr:not([hidden]) a") == "Søren Khan"
    page.go_back()
    assert is_as_left()
    page.reload()
    assert is_as_left()
    follow(page, "#students tbody tr:not([hidden]) a")
    assert follow(page, "[rel=next]") == "Łukasz Khan"
    assert page.evaluate("document.querySelector('[rel=next]').href") == ""
    follow(page, "#back")
    assert is_as_left()
    page.click("[data-show=flagged]")
    page.reload()
    assert page.evaluate(NAMES) == ["Łukasz Khan"]


def test_names_are_found_from_plain_letters_and_sort_naturally(page):
    assert page.evaluate(NAMES)[:6] == [
        "Al Absent (1)",
        "Đặng Minh",
        "Łukasz Khan",
        "s1",
        "s2",
        "s3",
    ]
    for typed, found in {
        "khan lukasz": ["Łukasz Khan"],
        "SOREN": ["Søren Khan"],
        "minh, dang": ["Đặng Minh"],
        "Łuk": ["Łukasz Khan"],
        "李": [ODD_NAME],
        "same code": [],
    }.items():
        page.fill("#search", typed)
        assert page.evaluate(NAMES) == found


def test_the_first_screen_has_the_answers_and_each_is_a_filter(page):
    for selector in (".mean", "#reteach", "#filters", "#search"):
        box = page.locator(selector).bounding_box()
        assert box["y"] + box["height"] < 650
    assert page.inner_text(".mean") == "Mean 1.5 out of 14"  # (14 + 14 + 7 + 8) / 29
    counts = {"blank": 1, "flagged": 2, "unattempted": 25, "unlisted": 30 - 1, "absent": 1}
    for key, number in (counts | {"topic:bfs-steps: not attempted": 25}).items():
        button = page.locator(f"[data-show='{key}']")
        button.click()
        assert len(page.evaluate(NAMES)) == number
        assert key not in counts or button.inner_text().startswith(f"{number} ")
    lost = page.locator("#reteach td:nth-child(3)").all_text_contents()
    assert [*map(float, lost)] == sorted(map(float, lost), reverse=True)
    assert sum(map(float, lost)) == 25 * 14 + 7 + 7


def test_a_low_score_has_a_reason_and_the_header_sticks(page):
    assert "nothing attempted" in page.locator("#students tr", has_text="s25").inner_text()
    assert MARKUP in page.locator("#students tr", has_text="Zoë").inner_text()
    page.locator("#students tr", has_text="Zoë").scroll_into_view_if_needed()
    assert page.locator("#students th").first.bounding_box()["y"] == 0
    assert [*map(percent, (230 / 231, 1, 1 / 231, 0))] == ["99%", "100%", "1%", "0%"]


@pytest.mark.parametrize(("scheme", "paper"), [("light", "255, 255, 255"), ("dark", "18, 22, 27")])
def test_a_phone_shows_a_name_with_its_flag(page, scheme, paper):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme=scheme)
    flag = page.locator("#students tr", has_text="same code as Łukasz").locator("td").last
    assert flag.is_visible() and flag.bounding_box()["width"] > 300
    assert page.locator("a", has_text="Łukasz Khan").bounding_box()["height"] < 30  # on one line
    for _ in ("the class", "a student"):
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert paper in page.evaluate("getComputedStyle(document.body).backgroundColor")
        follow(page, "a:has-text('Zoë'), #back")


def test_a_students_page_has_the_code_beside_the_failure(page):
    assert follow(page, "a:has-text('Zoë')") == ODD_NAME
    assert MARKUP in page.inner_text("#staff-code .blamed") and MARKUP in page.inner_text(
        "#staff-feedback"
    )
    assert page.locator("img").count() == 0 and page.locator("#staff-code i.k").count() > 10
    code, feedback = (
        page.locator(each).bounding_box() for each in ("#staff-code", "#staff-feedback")
    )
    assert code["y"] == feedback["y"] and code["x"] > feedback["x"]
    assert follow(page, "[rel=prev]") == "two"
    assert page.locator("#staff-code h3").all_inner_texts() == ["two/one.py", "two/other.py"]
    assert "the other one" in page.inner_text(
        "#staff-code"
    ) and "overrides/two/" in page.inner_text(".flag")
    follow(page, "#back"), follow(page, "a:has-text('Đặng')")
    assert "ask the students" in page.locator(".flag").first.inner_text()
    assert follow(page, ".flag a") == "Łukasz Khan"
