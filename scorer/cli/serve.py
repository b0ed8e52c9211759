import io
import os
import re
import secrets
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from ipaddress import IPv4Address, ip_address, ip_network
from typing import Any

import click

from scorer.cli.flags import Settings, output_flags
from scorer.cli.output import has_colour, note, write
from scorer.model.errors import FileError
from scorer.text.language import listed, tr, with_aside

_WI_FI = ("192.168.0.0/16", "172.20.10.0/28", "10.0.0.0/8", "172.16.0.0/12")  # the second is an iPhone's hotspot
_WHITE, _BLACK = 231, 16  # of the 256 colours, which no theme changes
_PORTS = click.IntRange(0, 65535)
# More threads only make a save wait longer. The page's own limit on a request is lower, and has the better message.
_LIMITS: dict[str, Any] = {"threads": 4, "connection_limit": 400, "max_request_body_size": 1 << 20}


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as fault:
        why = str(fault.strerror).partition(" (while")[0].rstrip(".")  # os.strerror knows no socket's fault on Windows
        message = tr("Port {port} cannot be used: {why}. Choose another with --port.", port=port, why=why)
        raise FileError(message) from None


def _own_addresses() -> list[str]:
    """The one that the system would send from, and those of its name. Choosing a route sends nothing."""
    found = []
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # reserved for examples
        found.append(probe.getsockname()[0])
    with suppress(OSError):  # a hotspot may have no way out
        found += socket.gethostbyname_ex(socket.gethostname())[2]
    return found


def likeliest_first(addresses: Iterable[str]) -> list[str]:
    """A VPN takes the way out, but seldom an address of the kind that a Wi-Fi hands out."""
    outward = (each for each in dict.fromkeys(addresses) if not ip_address(each).is_loopback)
    return sorted(outward, key=lambda each: [ip_address(each) not in ip_network(network) for network in _WI_FI])


def _secret_for(folder: str, renew: bool) -> str:
    """It is kept outside the folder, which may be shared or synced."""
    from platformdirs import user_state_path

    secret, name = secrets.token_urlsafe(16), sha256(os.fsencode(os.path.realpath(folder))).hexdigest()[:16]
    try:
        path = user_state_path("scorer", appauthor=False) / f"link-{name}"
        if not renew and path.exists() and len(kept := path.read_text("ascii")) == len(secret):
            return kept
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as stream:
            stream.write(secret)
    except (OSError, RuntimeError, UnicodeError):
        note(tr("The link could not be kept, so it will change at the next start."))
    return secret


def _invitation(link: str) -> str:
    import segno

    code = io.StringIO()
    segno.make(link, error="l").terminal(code, compact=True, border=2)
    rows = code.getvalue().splitlines()
    if has_colour(sys.stdout):  # it is drawn light on dark, whatever the terminal's theme
        rows = [click.style(row, fg=_WHITE, bg=_BLACK) for row in rows]
    return "\n".join([*rows, link, ""])


def _public_url(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    found = re.fullmatch(r"(?i)https://([a-z0-9.-]+)(?::443|(:[0-9]{1,5}))?((?:/[\w~-][\w.~-]*)*)/?", url, re.ASCII)
    if not found:
        raise click.BadParameter(tr("Give an address such as https://club.example/mahjong, in ASCII."))
    return f"https://{found[1].lower()}{found[2] or ''}{found[3]}"


@click.command("serve")
@click.argument("folder", default=".", type=click.Path(exists=True, file_okay=False))
@click.option("--port", type=_PORTS, default=8144, help="The port. The default is 8144, and 0 takes any.")
@click.option("--lan", is_flag=True, help="Let in phones on this network that have the link.")
@click.option("--address", type=IPv4Address, metavar="IP", help="As --lan, on this one of the machine's addresses.")
@click.option("--url", callback=_public_url, help="The https address at which a proxy on this machine serves the page.")
@click.option("--new-link", is_flag=True, help="With --lan or --url, shut out whoever has the old link.")
@output_flags
def command(
    _: Settings, folder: str, port: int, lan: bool, address: IPv4Address | None, url: str | None, new_link: bool
) -> None:
    """Put the score sheets of a folder on the players' phones.

    \b
    Examples:
      scorer serve
      scorer serve club --lan
    """
    import logging

    from waitress.server import create_server  # here, since --help imports every command

    from scorer.api.games import Folder
    from scorer.web.app import create_app
    from scorer.web.guards import KEY

    if url and (lan or address):
        raise click.UsageError(tr("With --url only the proxy is let in, so leave out --lan and --address."))
    listener = _listening(str(address or ("0.0.0.0" if lan else "127.0.0.1")), port)
    port = listener.getsockname()[1]
    secret = _secret_for(folder, new_link) if lan or address or url else None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    app = create_app(Folder(folder), secret, url)
    server = create_server(app, sockets=[listener], ident="scorer", **_LIMITS)
    local = f"http://127.0.0.1:{port}"
    if url:
        write(_invitation(f"{url}/?{KEY}={secret}"))
        note(tr("Have the proxy pass requests to {address}, with their Host.", address=local))
    elif secret:
        first, *others = [str(address)] if address else likeliest_first(_own_addresses()) or [""]
        if not first:
            note(tr("This machine seems to be on no network. Join the Wi-Fi, and start again."))
        write(_invitation(f"http://{first or '127.0.0.1'}:{port}/?{KEY}={secret}"))
        write(tr("Scan this on the same Wi-Fi. It is plain HTTP, so use a network that you trust.") + "\n")
        if not address:
            advice = tr("If it does not open, a VPN may be in the way: give the Wi-Fi's address with --address.")
            note(with_aside(advice, listed(others)))
        if sys.platform == "win32":
            note(tr("If Windows asks, let Python through its firewall, or no phone gets in."))
    else:
        write(f"{local}/\n")
        note(tr("Add --lan to let phones in. Ctrl-C stops the page."))
    if secret:
        note(tr("Ctrl-C stops the page. Every line is already saved."))
    server.run()
