"""Put the page together: its routes, its language, and what it says when something is refused."""

import mimetypes
import re
from collections.abc import Iterable
from contextvars import Token

from flask import Flask, current_app, g, render_template, request, send_file
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from scorer.api.games import Club, Shelf
from scorer.model.amounts import shown, signed
from scorer.model.errors import FileError, HandError
from scorer.model.phrases import later
from scorer.model.tiles import SLOTS, from_mpsz
from scorer.report import html, pictures
from scorer.report.document import Block
from scorer.text.display import shown_name
from scorer.text.language import LANGUAGES, language, language_of, tr
from scorer.text.safe import visible
from scorer.web import club, entering, guards, learn, table

_LANGUAGE_NAMES = dict(zip(LANGUAGES, ("English", "简体中文", "繁體中文", "日本語"), strict=True))
# Windows takes these from its registry, where a script is often plain text, which no browser runs.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUSES = {
    400: later("The request is incomplete. Load the page again."),
    404: later("There is no such page."),
    405: later("There is no such page."),
    413: later("That is too much to send: the limit is {limit} KB. Nothing was saved."),
}


def _language() -> str:
    chosen = request.args.get("lang") or request.cookies.get("lang")
    if chosen in LANGUAGES:
        return str(chosen)
    known = (tag for tag in request.accept_languages.values() if tag[:2].lower() in ("en", "zh", "ja"))
    return language_of(next(known, "en"))


def _speak(app: Flask) -> None:
    @app.before_request
    def start() -> None:
        g.language = language.set(_language())

    @app.after_request
    def keep(response: Response) -> Response:
        if request.args.get("lang") in LANGUAGES:
            guards.remember(response, "lang", request.args["lang"])
        return response

    @app.teardown_request
    def stop(_: BaseException | None) -> None:
        token: Token[str] | None = g.pop("language", None)
        if token:
            language.reset(token)


def _blocks(blocks: Iterable[Block]) -> Markup:
    return Markup(html.fragment(blocks))


def _pictured(text: str) -> Markup:
    """A sentence with its tiles drawn, for someone who tapped them."""
    tiles = r"(?<![\w#])(?:[0-9]+[mps]|[1-7]+z|[1-8]+f)+(?!\w)"
    drawn = re.sub(tiles, lambda run: "".join(map(pictures.picture, from_mpsz(run[0]))), html.prose(text))
    return Markup(drawn)


def _refusal(error: Exception) -> ResponseReturnValue:
    status, message = 422, str(error)
    if isinstance(error, HTTPException):
        status, is_own = error.code or 500, error.description != type(error).description
        statuses = _STATUSES | {500: current_app.config["ON_A_CRASH"]}
        general = tr(statuses.get(status, _STATUSES[400]), limit=(request.max_content_length or 0) >> 10)
        message = str(error.description) if is_own and status in (403, 404) else general
    is_part = request.headers.get("X-Requested-With") == "fetch"
    return render_template("refusal_part.html" if is_part else "refusal.html", message=message), status


def create_app(shelf: Shelf, secret: str | None = None, url: str | None = None) -> Flask:
    """`url` is where a proxy serves it."""
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    app = create_page(shelf, later("Something went wrong here. The terminal that runs `scorer serve` says what."))
    guards.guard(app, secret, url)
    return app


def create_page(shelf: Shelf, on_a_crash: str) -> Flask:
    """What a server and the app have in common. It lets anyone in."""
    app = Flask(__name__)
    app.config["ON_A_CRASH"] = on_a_crash
    app.extensions["club"] = Club(shelf)
    _speak(app)
    for part in (club, table, entering, learn):
        app.register_blueprint(part.routes)
    app.add_url_rule("/page.css", "style", lambda: send_file(html.STYLE))
    for error in (HTTPException, HandError, FileError):
        app.register_error_handler(error, _refusal)
    faces = Markup(pictures.faces(range(pictures.BACK, SLOTS)))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "finalize": _as_text}
    app.jinja_env.filters.update(
        blocks=_blocks,
        pictured=_pictured,
        person=shown_name,
        shown=shown,
        signed=signed,
        prose=lambda text: Markup(html.prose(text)),
    )
    app.jinja_env.globals.update(
        tr=tr,
        languages=_LANGUAGE_NAMES,
        language_tag=lambda code=None: html.LANGUAGE_TAGS[code or language.get()],
        picture=lambda tile, is_turned=False: Markup(pictures.picture(tile, is_turned)),
        faces=faces,
    )
    return app


def _as_text(value: object) -> object:
    """No name or comment can turn the text around it, or fail to encode."""
    return visible(value) if type(value) is str else value
