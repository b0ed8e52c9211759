"""Who is let in: by which name, from which site, and with which secret."""

import ipaddress
import re
from collections.abc import Iterable
from hmac import compare_digest
from urllib.parse import urlencode, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, abort, after_this_request, redirect, request, url_for
from werkzeug.wrappers import Response

from scorer.text.language import tr

MAX_REQUEST_BYTES = 64 << 10
KEY = "key"
_A_YEAR = 365 * 24 * 3600
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
# A chat's own browser. Its "open in browser" hands on the address, and no cookie.
_IN_A_CHAT = re.compile(r"MicroMessenger|\b(Line|QQ)/|KAKAOTALK|DingTalk|AlipayClient|FBA[NV]|Instagram|; wv\)")


def _is_ours(host: str, is_shared: bool) -> bool:
    """A stranger's site can point its own name at this machine, but it cannot be an address."""
    found = re.fullmatch(r"(?:(localhost)|([0-9.]+)|\[([0-9a-f:.]+)\])(?::[0-9]{1,5})?", host)
    try:
        return bool(found and (found[1] or ipaddress.ip_address(found[2] or found[3]).is_loopback or is_shared))
    except ValueError:
        return False


def remember(response: Response, name: str, value: str) -> Response:
    path = request.script_root or "/"
    response.set_cookie(name, value, _A_YEAR, path=path, secure=request.is_secure, httponly=True, samesite="Lax")
    return response


def _check_secret(secret: str) -> Response | None:
    cookie = f"{KEY}-{request.environ['SERVER_PORT']}"  # a browser shares cookies among the ports of a host
    if not compare_digest(request.args.get(KEY, request.cookies.get(cookie, "")).encode(), secret.encode()):
        abort(403, tr("This page opens only by its link. Scan the code that `scorer serve --lan` shows."))
    if KEY in request.args:
        after_this_request(lambda response: remember(response, cookie, secret))
    if request.method != "GET":
        return None
    if not _IN_A_CHAT.search(request.user_agent.string):  # the secret leaves the address bar
        return redirect(url_for("pages.home")) if KEY in request.args and request.path == "/" else None
    if KEY not in request.args and request.endpoint and "text/html" in request.accept_mimetypes.values():
        return redirect(f"?{urlencode([*request.args.items(multi=True), (KEY, secret)])}")
    return None


def _behind_a_proxy(app: WSGIApplication, path: str) -> WSGIApplication:
    """The proxy may pass on the path or cut it off. No header of its own is trusted."""

    def mounted(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if f"{environ['PATH_INFO']}/".startswith(f"{path}/"):
            environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(path) or "/"
        return app(environ | {"SCRIPT_NAME": path, "wsgi.url_scheme": "https"}, start)

    return mounted


def guard(app: Flask, secret: str | None, url: str | None) -> None:
    """With no secret, only this machine is served. With a `url`, only that name is."""
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    public = urlsplit(url) if url else None
    if public:
        if not secret:
            raise ValueError("a public address needs a secret")
        app.wsgi_app = _behind_a_proxy(app.wsgi_app, public.path)  # type: ignore[method-assign, assignment]

    @app.before_request
    def check() -> Response | None:
        host = request.headers.get("Host", "").lower()
        if not (host.removesuffix(":443") == public.netloc if public else _is_ours(host, secret is not None)):
            abort(403, tr("Open the page by the address that `scorer serve` prints."))
        origin = f"https://{public.netloc}" if public else f"http://{host}"
        is_foreign = request.method == "POST" and request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if is_foreign or request.headers.get("Origin", origin) != origin:
            abort(403, tr("Another site may not use this page."))
        if (request.content_length or 0) > MAX_REQUEST_BYTES:
            abort(413)
        return None if secret is None else _check_secret(secret)

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
