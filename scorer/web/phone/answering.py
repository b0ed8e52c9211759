"""Answer the Worker as a server would, and tell it what to commit. Both speak JSON, with a body beside it."""

import json
from collections.abc import Iterable, Iterator
from urllib.parse import urljoin

from flask import request
from jinja2 import FileSystemBytecodeCache
from werkzeug.http import parse_options_header
from werkzeug.test import EnvironBuilder
from werkzeug.wrappers import Response

from scorer.api.games import NAMES, OpenGame
from scorer.api.phone import MAX_IMPORT_BYTES, Kept, PhoneShelf
from scorer.model.phrases import later
from scorer.text.language import tr
from scorer.web.app import create_page
from scorer.web.phone import files

_FAULTS = {
    "full": later("This phone's storage is full, so nothing was saved. Free some space, and try again."),
    "blocked": later(
        "This browser will not let the app store anything, so nothing can be saved. "
        "Allow this site to keep data, or leave private browsing."
    ),
}


class Phone:
    def __init__(self, cache: str) -> None:
        self.shelf = PhoneShelf()
        self._before: dict[str, Kept] = {}
        self.app = create_page(self.shelf, later("Something went wrong here. Your games are kept."))
        self.app.config.update(MAX_CONTENT_LENGTH=MAX_IMPORT_BYTES, MAX_FORM_PARTS=None)
        self.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(cache)
        self.app.register_blueprint(files.routes)
        self.app.before_request(self._note_fault)

    def _note_fault(self) -> None:
        fault = request.environ["scorer.fault"]
        self.shelf.fault = tr(_FAULTS[fault]) if fault else ""

    def load(self, records: str) -> None:
        self.shelf.files = {each["name"]: Kept(each["text"], each["touched"]) for each in json.loads(records)}

    def roll_back(self) -> None:
        """The last answer's changes could not be committed."""
        self.shelf.files = self._before

    def warm_up(self) -> Iterator[None]:
        """Does, in short steps, what the first taps would wait for. The build ships the caches that this fills."""
        for name in self.app.jinja_env.list_templates():
            self.app.jinja_env.get_template(name)
            yield
        game = OpenGame(PhoneShelf({"game": Kept("game\nplayers A B C D\n", 0)}).store("game"))
        game.trial("B 123m456p789s34m11z+5m tsumo")  # speech takes too long a step, during which a tap would wait
        yield
        for name in NAMES:
            self.shelf.rules(name)
            yield

    def answer(self, asked: str, sent: Iterable[int], fault: str = "") -> tuple[str, bytes]:
        """Follows redirects."""
        given, before = json.loads(asked), dict(self.shelf.files)
        method, url, cookies, body = given["method"], given["url"], given["cookies"], bytes(sent)
        self._before = before
        while True:
            headers = given["headers"] | {"cookie": "; ".join(map("=".join, cookies.items()))}
            path, _, query = url.partition("#")[0].partition("?")
            environ = EnvironBuilder(path, None, query, method, headers=headers, data=body).get_environ()
            response = Response.from_app(self.app, environ | {"scorer.fault": fault}, buffered=True)
            cookies |= dict(each.partition(";")[0].split("=", 1) for each in response.headers.getlist("Set-Cookie"))
            if not response.location:
                break
            method, url, body = "GET", urljoin(url, response.location), b""
        after = self.shelf.files
        answer = {
            "status": response.status_code,
            "url": url,
            "headers": dict(response.headers),
            "saves_as": parse_options_header(response.headers.get("Content-Disposition"))[1].get("filename"),
            "cookies": cookies,
            "written": [{"name": name, **kept._asdict()} for name, kept in after.items() if before.get(name) != kept],
            "removed": [name for name in before if name not in after],
        }
        return json.dumps(answer), response.get_data()
