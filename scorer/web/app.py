"""Put the page together: who is let in, its routes, its language, and what it says when something is refused."""

import ipaddress
import re
from collections.abc import Iterable
from contextvars import Token
from hmac import compare_digest

from flask import Flask, abort, g, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from scorer.api.games import Club, Shelf
from scorer.model.amounts import shown, signed
from scorer.model.errors import FileError, HandError
from scorer.model.phrases import later
from scorer.model.tiles import SLOTS
from scorer.report import html, pictures
from scorer.report.document import Block
from scorer.text.language import LANGUAGES, language, language_of, tr
from scorer.text.safe import visible
from scorer.web import club, entering, table

MAX_REQUEST_BYTES = 64 << 10
KEY = "key"
_A_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_LANGUAGE_NAMES = dict(zip(LANGUAGES, ("English", "简体中文", "繁體中文", "日本語"), strict=True))
_STATUSES = {
    400: later("The request is incomplete. Load the page again."),
    404: later("There is no such page."),
    405: later("There is no such page."),
    413: later("That is too much to send: the limit is {limit} KB. Nothing was saved."),
    500: later("Something went wrong here. The terminal that runs `scorer serve` says what."),
}


def _is_ours(host: str, is_shared: bool) -> bool:
    """A stranger's site can point its own name at this machine, but it cannot be an address."""
    found = re.fullmatch(r"(?:(localhost)|([0-9.]+)|\[([0-9a-f:.]+)\])(?::[0-9]{1,5})?", host.lower())
    try:
        return bool(found and (found[1] or ipaddress.ip_address(found[2] or found[3]).is_loopback or is_shared))
    except ValueError:
        return False


def _remember(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, max_age=_A_YEAR, httponly=True, samesite="Lax")


def _check_secret(secret: str) -> Response | None:
    cookie = f"{KEY}-{request.environ['SERVER_PORT']}"  # a browser shares cookies among the ports of a host
    if not compare_digest(request.args.get(KEY, request.cookies.get(cookie, "")).encode(), secret.encode()):
        abort(403, tr("This page opens only by its link. Scan the code that `scorer serve --lan` shows."))
    if KEY not in request.args or request.method != "GET" or request.path != "/":
        return None
    response = redirect("/")  # so that the secret leaves the address bar
    _remember(response, cookie, secret)
    return response


def _guard(app: Flask, secret: str | None) -> None:
    """With no secret, only this machine is served."""
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES

    @app.before_request
    def check() -> Response | None:
        host = request.headers.get("Host", "")
        if not _is_ours(host, secret is not None):
            abort(403, tr("Open the page by the address that `scorer serve` prints."))
        is_foreign = request.method == "POST" and request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if is_foreign or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, tr("Another site may not use this page."))
        if (request.content_length or 0) > MAX_REQUEST_BYTES:
            abort(413)
        return None if secret is None else _check_secret(secret)

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response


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
            _remember(response, "lang", request.args["lang"])
        return response

    @app.teardown_request
    def stop(_: BaseException | None) -> None:
        token: Token[str] | None = g.pop("language", None)
        if token:
            language.reset(token)


def _blocks(blocks: Iterable[Block]) -> Markup:
    return Markup(html.fragment(blocks))


def _refusal(error: Exception) -> ResponseReturnValue:
    status, message = 422, str(error)
    if isinstance(error, HTTPException):
        status, is_own = error.code or 500, error.description != type(error).description
        general = tr(_STATUSES.get(status, _STATUSES[400]), limit=MAX_REQUEST_BYTES >> 10)
        message = str(error.description) if is_own and status in (403, 404) else general
    is_part = request.headers.get("X-Requested-With") == "fetch"
    return render_template("refusal_part.html" if is_part else "refusal.html", message=message), status


def create_app(shelf: Shelf, secret: str | None = None) -> Flask:
    app = Flask(__name__)
    app.extensions["club"] = Club(shelf)
    _speak(app)
    _guard(app, secret)
    for part in (club, table, entering):
        app.register_blueprint(part.routes)
    app.add_url_rule("/page.css", "style", lambda: send_file(html.STYLE))
    for kind in (HTTPException, HandError, FileError):
        app.register_error_handler(kind, _refusal)
    faces = Markup(pictures.faces(range(pictures.BACK, SLOTS)))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "finalize": _as_text}
    app.jinja_env.filters.update(
        blocks=_blocks, shown=shown, signed=signed, prose=lambda text: Markup(html.prose(text))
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
