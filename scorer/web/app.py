"""Put the page together: its routes, its language, and what it says when something is refused."""

import mimetypes
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, render_template, request, send_file
from markupsafe import Markup
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Request, Response

from scorer.api.games import Club, Shelf
from scorer.model.amounts import shown, signed
from scorer.model.errors import FileError, HandError
from scorer.model.phrases import later
from scorer.model.sheet import POT
from scorer.model.tiles import SLOTS, from_mpsz
from scorer.report import html, pictures
from scorer.text.display import shown_name
from scorer.text.language import LANGUAGES, language, language_of, speaking, tr
from scorer.text.safe import visible
from scorer.web import entering, guards, learn, pages

_LANGUAGE_NAMES = dict(zip(LANGUAGES, ("English", "简体中文", "繁體中文", "日本語"), strict=True))
# Windows takes these from its registry, where a script is often plain text, which no browser runs.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUSES = {
    400: later("The request is incomplete. Load the page again."),
    404: later("There is no such page."),
    405: later("There is no such page."),
    413: later("That is too much to send: the limit is {limit} KB. Nothing was saved."),
}


def _language(asked: Request) -> str:
    chosen = asked.args.get("lang") or asked.cookies.get("lang", "")
    known = (tag for tag in asked.accept_languages.values() if tag[:2].lower() in ("en", "zh", "ja"))
    return chosen if chosen in LANGUAGES else language_of(next(known, "en"))


def _keep_language(response: Response) -> Response:
    chosen = request.args.get("lang", "")
    return guards.remember(response, "lang", chosen) if chosen in LANGUAGES else response


def _pictured(text: str) -> Markup:
    """A sentence with its tiles drawn, for someone who tapped them."""
    tiles = r"(?<![\w#])(?:[0-9]+[mps]|[1-7]+z|[1-8]+f)+(?!\w)"
    drawn = re.sub(tiles, lambda run: "".join(map(pictures.picture, from_mpsz(run[0]))), html.prose(text))
    return Markup(drawn)


def _as_text(value: object) -> object:
    """No name or comment can turn the text around it, or fail to encode."""
    return visible(value) if type(value) is str else value


class Page(Flask):
    """What a server and the app have in common. It lets anyone in."""

    def __init__(self, shelf: Shelf, on_a_crash: str) -> None:
        super().__init__(__name__)
        self.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "finalize": _as_text}
        self._statuses = _STATUSES | {500: on_a_crash}
        self.extensions["club"] = Club(shelf)
        self.after_request(_keep_language)
        for part in (pages, entering, learn):
            self.register_blueprint(part.routes)
        self.add_url_rule("/page.css", "style", lambda: send_file(html.STYLE))
        for error in (HTTPException, HandError, FileError):
            self.register_error_handler(error, self._refusal)
        self.jinja_env.filters.update(pictured=_pictured, person=shown_name, shown=shown, signed=signed)
        self.jinja_env.filters["blocks"] = lambda blocks: Markup(html.fragment(blocks))
        self.jinja_env.filters["prose"] = lambda text: Markup(html.prose(text))
        self.jinja_env.globals.update(
            tr=tr,
            pot=POT,
            languages=_LANGUAGE_NAMES,
            language_tag=lambda code=None: html.LANGUAGE_TAGS[code or language.get()],
            picture=lambda tile: Markup(pictures.picture(tile)),
            faces=Markup(pictures.faces(range(pictures.BACK, SLOTS))),
        )

    def wsgi_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with speaking(_language(Request(environ))):
            return super().wsgi_app(environ, start_response)

    def _refusal(self, error: Exception) -> tuple[str, int]:
        status, message = 422, str(error)
        if isinstance(error, HTTPException):
            status, is_own = error.code or 500, error.description != type(error).description
            general = tr(self._statuses.get(status, _STATUSES[400]), limit=(request.max_content_length or 0) >> 10)
            message = str(error.description) if is_own and status in (403, 404) else general
        is_part = request.headers.get("X-Requested-With") == "fetch"
        return render_template("refusal_part.html" if is_part else "refusal.html", message=message), status


def create_app(shelf: Shelf, secret: str | None = None, url: str | None = None) -> Flask:
    """`url` is where a proxy serves it."""
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    app = Page(shelf, later("Something went wrong here. The terminal that runs `scorer serve` says what."))
    guards.guard(app, secret, url)
    return app
