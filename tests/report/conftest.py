import shutil

import pytest

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture(scope="module")
def tab(browser):
    """One for all the tests: a new one takes a second."""
    return browser.new_page()


@pytest.fixture
def visit(tab, tmp_path):
    """Opens a page from file://. It may not use the network, nor raise an error."""
    surprises = []

    def on_request(request):
        if not request.url.startswith("file:"):
            surprises.append(request.url)

    def on_error(error):
        surprises.append(error)

    def open_page(text, width=1100, scheme="light"):
        (tmp_path / "page.html").write_text(text, "utf-8")
        tab.set_viewport_size({"width": width, "height": 720})
        tab.emulate_media(media="screen", color_scheme=scheme, reduced_motion="reduce")
        tab.goto((tmp_path / "page.html").as_uri())
        return tab

    tab.on("request", on_request)
    tab.on("pageerror", on_error)
    yield open_page
    tab.remove_listener("request", on_request)
    tab.remove_listener("pageerror", on_error)
    assert surprises == []
