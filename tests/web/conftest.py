import os
import shutil

import pytest

from tests.web.support import Server

OWN = ("http://127.0.0.1:", "data:")


@pytest.fixture(scope="module")
def browser():
    lacking = pytest.fail if os.environ.get("SCORER_NEEDS_BROWSER") else pytest.skip
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking('the browser tests need Playwright: .venv-test/bin/pip install ".[browser]"')
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        lacking("the browser tests need chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("club")


@pytest.fixture(scope="module")
def server(folder):
    running = Server(folder)
    yield running
    running.stop()


@pytest.fixture
def phone(browser):
    """Opens an address on a new phone. A script's error, or a request to anywhere else, fails the test."""
    contexts, faults = [], []

    def opened(url, locale="en-GB"):
        contexts.append(browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True, locale=locale))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(OWN) or faults.append(request.url))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
