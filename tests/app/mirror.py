"""The app in the place of a server, for the page's own tests. A tab stands for a phone, and is used again."""

import json
from pathlib import Path
from types import SimpleNamespace

from tests.app.support import PHONE, Files, Host, shown


class Mirror(Files):
    """The other end of mirror.js"""

    games: Path

    def _answer(self, value):
        self.send_response(200)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def do_GET(self):
        if self.path.startswith("/poll/"):
            return self._answer(None)
        if self.path != "/mirror":
            return super().do_GET()
        records = [
            {
                "name": path.relative_to(self.games).as_posix(),
                "text": path.read_bytes().decode(),
                "touched": path.stat().st_mtime_ns // 10**6,
            }
            for path in sorted(self.games.rglob("*"))
            if path.suffix in (".txt", ".toml")
        ]
        return self._answer({"revision": str(hash(repr(records))), "records": records})

    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        before, now = ({each["name"]: each["text"] for each in sent[key]} for key in ("records", "now"))
        for name in before.keys() - now.keys():
            (self.games / name).unlink()
        for name, text in now.items() - before.items():
            (self.games / name).parent.mkdir(exist_ok=True)
            (draft := self.games / "draft").write_bytes(text.encode())
            draft.replace(self.games / name)
        self._answer(None)


class App(Host):
    def __init__(self, browser, folder, root):
        super().__init__(root, type("Mirror", (Mirror,), {"games": folder}))
        self._context = browser.new_context(**PHONE, service_workers="block")
        self._context.add_init_script(path=Path(__file__).with_name("mirror.js"))
        self._spare = []

    def take(self, locale):
        page = self._spare.pop() if self._spare else self._new_tab()
        page.bring_to_front()  # a tab behind another draws a frame a second, and each tap waits for some
        page.evaluate("(locale) => (sessionStorage.clear(), sessionStorage.setItem('locale', locale))", locale)
        return page

    def give_back(self, page):
        if not page.is_closed():
            page.goto(f"{self.url}/nowhere")  # which stops its polling
            page.unroute_all(behavior="ignoreErrors")
            page.set_viewport_size(PHONE["viewport"])
            page.emulate_media(color_scheme="light")
            self._spare.append(page)

    def _new_tab(self):
        """As with a server, a navigation has ended when its page is shown."""
        page = self._context.new_page()

        def waiting(navigate):
            def navigated(*url, **options):
                page.evaluate("document.body?.classList.add('leaving')")
                navigate(*url, **options)
                status = shown(page).evaluate("lastStatus")
                return SimpleNamespace(status=status, ok=status < 400)

            return navigated

        page.goto, page.reload, page.go_back = map(waiting, (page.goto, page.reload, page.go_back))
        page.goto(f"{self.url}/nowhere")
        return page

    def stop(self):
        self._context.close()
        super().stop()
