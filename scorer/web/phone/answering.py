"""The app's Python: the pages that only it has, and how it answers the Worker as a server would."""

import json
from collections.abc import Iterable, Iterator
from datetime import date
from typing import cast

from flask import Blueprint, abort, render_template, request
from jinja2 import FileSystemBytecodeCache
from werkzeug.http import parse_options_header
from werkzeug.test import Client
from werkzeug.wrappers import Response

from scorer.api import forms, games
from scorer.api.hands import DEFAULT, NAMES
from scorer.api.phone import MAX_IMPORT_BYTES, Kept, PhoneShelf
from scorer.model.phrases import later
from scorer.text.language import language, speaking
from scorer.web.app import Page
from scorer.web.pages import download, go_to, served

routes = Blueprint("phone", __name__, template_folder="templates")

_FAULTS = {
    "full": later("This phone's storage is full, so nothing was saved. Free some space, and try again."),
    "blocked": later(
        "This browser will not let the app store anything, so nothing can be saved. "
        "Allow this site to keep data, or leave private browsing."
    ),
}


def _shelf() -> PhoneShelf:
    return cast(PhoneShelf, served().shelf)


@routes.route("/files", methods=["GET", "POST"])
def files() -> str:
    picked = [(each.filename, each.read()) for each in request.files.getlist("picked") if each.filename]
    return render_template("phone/files.html", told=_shelf().take_in(picked))


@routes.get("/files/one")
def export() -> Response:
    name = request.args["name"]
    kept = _shelf().files.get(name) or abort(404)
    return download(name, kept.text.encode())


@routes.get("/files/all")
def export_all() -> Response:
    return download(f"scorer-{date.today()}.zip", _shelf().archive())


@routes.get("/house-rules")
def house_rules() -> str:
    name = request.args.get("rules", DEFAULT)
    form = forms.options_form(_shelf().rules(name))
    return render_template("phone/rules.html", name=name, choices=forms.rule_choices(_shelf()), form=form)


@routes.post("/house-rules")
def make_rules() -> Response:
    base = request.form["drawn-for"]
    options = forms.changed_options(_shelf().rules(base), request.form.to_dict(flat=False))
    return go_to("pages.new", rules=_shelf().make_rules(request.form["title"], base, options))


class Phone:
    """It and the Worker speak JSON, with a body beside it."""

    def __init__(self, cache: str) -> None:
        self.shelf = PhoneShelf()
        self._before: dict[str, Kept] = {}
        self.app = Page(self.shelf, later("Something went wrong here. Your games are kept."))
        self.app.config.update(MAX_CONTENT_LENGTH=MAX_IMPORT_BYTES, MAX_FORM_PARTS=None)
        self.app.jinja_env.bytecode_cache = FileSystemBytecodeCache(cache)
        self.app.jinja_env.globals["phone"] = self.shelf
        self.app.register_blueprint(routes)
        self.app.before_request(self._note_language)
        self._lang = language.get()

    def _note_language(self) -> None:
        self._lang = language.get()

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
        for name in self.shelf.games():  # for All games and Standings
            with speaking(self._lang):
                list(self.app.extensions["club"].sheets([name] if self.shelf.has_game(name) else []))
            yield
        forms.calculated(self.shelf.rules(DEFAULT), "123m456p789s34m11z")
        yield
        (scratch := PhoneShelf()).write("game", "game\nplayers A B C D\nB 123m456p789s34m11z+5m tsumo\n")
        games.Club(scratch).standings()
        yield
        for name in NAMES:
            self.shelf.rules(name)
            yield

    def answer(self, asked: str, sent: Iterable[int], fault: str = "") -> tuple[str, bytes]:
        """Follows redirects, and tells the Worker what to commit."""
        given, client = json.loads(asked), Client(self.app)
        self._before = before = dict(self.shelf.files)
        self.shelf.fault = _FAULTS.get(fault, "")
        for name, value in given["cookies"].items():
            client.set_cookie(name, value)
        url, method, headers = given["url"].partition("#")[0], given["method"], given["headers"]
        response = client.open(url, method=method, headers=headers, data=bytes(sent), follow_redirects=True)
        after, cookie = self.shelf.files, client.get_cookie("lang")
        answer = {
            "status": response.status_code,
            "url": response.history[-1].location if response.history else given["url"],
            "headers": dict(response.headers),
            "saves_as": parse_options_header(response.headers.get("Content-Disposition"))[1].get("filename"),
            "cookies": {"lang": cookie.value} if cookie else {},
            "written": [{"name": name, **kept._asdict()} for name, kept in after.items() if before.get(name) != kept],
            "removed": [name for name in before if name not in after],
        }
        return json.dumps(answer), response.get_data()
