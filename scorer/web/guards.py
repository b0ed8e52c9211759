"""Who is let in, and what a browser may do with the page."""

import ipaddress
from hmac import compare_digest
from urllib.parse import urlsplit

from flask import Flask, abort, redirect, request
from werkzeug.wrappers import Response

from scorer.text.language import tr

MAX_REQUEST_BYTES = 64 << 10
KEY = "key"
_A_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def _is_ours(host: str, is_shared: bool) -> bool:
    """A stranger's site can point its own name at this machine, but it cannot be an address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ipaddress.ip_address(name).is_loopback or is_shared
    except ValueError:
        return False


def remember(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, max_age=_A_YEAR, httponly=True, samesite="Lax")


def _check_secret(secret: str) -> Response | None:
    cookie = f"{KEY}-{request.environ['SERVER_PORT']}"  # a browser shares cookies among the ports of a host
    if not compare_digest(request.args.get(KEY, request.cookies.get(cookie, "")).encode(), secret.encode()):
        abort(403, tr("This page opens only by its link. Scan the code that `scorer serve --lan` shows."))
    if KEY not in request.args or request.method != "GET" or request.path != "/":
        return None
    response = redirect("/")  # so that the secret leaves the address bar
    remember(response, cookie, secret)
    return response


def guard(app: Flask, secret: str | None) -> None:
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
