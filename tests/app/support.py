"""The built app on a plain file host, on loopback."""

import json
import os
import shutil
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from scripts import build_app

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
SAMPLE = json.loads((Path(__file__).parent.parent / "formats/phone-1.json").read_text("utf-8"))
STORED = """async () => {
    const done = (asked) => new Promise((resolve) => (asked.onsuccess = () => resolve(asked.result)));
    const database = await done(indexedDB.open("scorer"));
    const files = await done(database.transaction("files").objectStore("files").getAll());
    database.close();
    return Object.fromEntries(files.map(({ name, text }) => [name, text]));
}"""


@cache
def parts():
    """The build keeps what is slow to make in the user's cache, by its content."""
    if not (shutil.which("node") and shutil.which("npm")):
        (pytest.fail if os.environ.get("SCORER_NEEDS_BROWSER") else pytest.skip)("the app's tests need node and npm")
    return build_app.parts()


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Host:
    """Serves `root`, with the app in a subfolder. `url` is to the app what a server's address is to its pages."""

    def __init__(self, root, handler=Files):
        self.folder = root / "club" / "mahjong"
        self.publish(parts())
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=root))
        self._server.handle_error = lambda *_: None  # a tab that closes hangs up
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.link = f"{self.origin}/club/mahjong/"
        self.url = f"{self.link}#"

    def publish(self, own):
        build_app.write(self.folder, build_app.site(own))

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


def launched(chromium, profile, **more):
    """A phone's browser, whose profile outlasts it."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    flags = ["--disable-background-networking"]
    return chromium.launch_persistent_context(profile, executable_path=path, args=flags, **PHONE, **more)


def shown(page):
    """Waits until Python has answered, and its page is on the screen."""
    page.locator("body:not(.leaving) > header").wait_for(timeout=90_000)
    return page


def opened(context, url):
    page = context.new_page()
    page.goto(url)
    return shown(page)
