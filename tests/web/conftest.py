import os
import shutil
from contextlib import ExitStack

import pytest
from jinja2 import FileSystemBytecodeCache

from scorer.web.app import Page
from tests.app.mirror import App
from tests.app.support import PHONE
from tests.web.support import Server

OWN = ("http://127.0.0.1:", "data:")
# These are about HTTP itself, or stand in for the server. Any other with `server` and `phone` runs in the app too.
ONLY_SERVED = {
    "test_a_correction_whose_answer_is_lost_is_reported_as_saved",
    "test_a_double_tap_whose_answer_is_lost_adds_one_line",
    "test_nothing_can_be_saved_before_the_script_has_shown_it",
    "test_the_guards_hold_in_a_browser",
}


def pytest_generate_tests(metafunc):
    if {"server", "phone"} <= {*metafunc.fixturenames}:
        ways = ["served"] if metafunc.function.__name__ in ONLY_SERVED else ["served", "app"]
        metafunc.parametrize("way", ways, scope="module")


@pytest.fixture(scope="session", autouse=True)
def templates_compiled_once(tmp_path_factory):
    """Most tests make a page of their own."""
    cache, create = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates")), Page.create_jinja_environment
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Page, "create_jinja_environment", lambda page: create(page).overlay(bytecode_cache=cache))
        yield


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
def way():
    return "served"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, way):
    return tmp_path_factory.mktemp(way)


@pytest.fixture(scope="module")
def server(folder, way, request, tmp_path_factory):
    if way == "app":
        running = App(request.getfixturevalue("browser"), folder, tmp_path_factory.mktemp("host"))
    else:
        running = Server(folder)
    yield running
    running.stop()


@pytest.fixture
def phone(browser, way, request):
    """Opens an address on a new phone. A script's error, or a request to anywhere else, fails the test."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda request: request.url.startswith(OWN) or faults.append(request.url),
        "console": lambda message: "Content Security" in message.text and faults.append(message.text),
    }

    def opened(url, locale="en-GB"):
        if way == "app":
            app = request.getfixturevalue("server")
            afterwards.callback(app.give_back, page := app.take(locale))
        else:
            page = afterwards.enter_context(browser.new_context(**PHONE, locale=locale)).new_page()
        page.set_default_timeout(20_000)
        for event, listener in listeners.items():
            page.on(event, listener)
            afterwards.callback(page.remove_listener, event, listener)
        page.goto(url)
        return page

    with ExitStack() as afterwards:
        yield opened
    assert faults == []
