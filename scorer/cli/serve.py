import io
import os
import secrets
import socket
from contextlib import suppress
from hashlib import sha256

import click

from scorer.cli.flags import Settings, output_flags
from scorer.cli.output import note, write
from scorer.model.errors import FileError
from scorer.text.language import tr

_SECRET_LENGTH = 22  # characters, for 128 bits
_THREADS = 4  # more only take turns at the interpreter, and make a save wait longer
_MOST_READ = 1 << 20  # of a request. The page's own limit is lower, and has the better message.


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as fault:
        message = tr(
            "Port {port} cannot be used: {why}. Choose another with --port.",
            port=port,
            why=os.strerror(fault.errno or 0),
        )
        raise FileError(message) from None


def _lan_address() -> str | None:
    """The address that the system would send from. Choosing a route sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # reserved for examples
        return str(probe.getsockname()[0])
    with suppress(OSError):  # a hotspot may have no way out
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
        return next((each for each in addresses if not each.startswith("127.")), None)
    return None


def _secret_for(folder: str, renew: bool) -> tuple[str, bool]:
    """The secret, and whether it could be kept. It lies outside the folder, which may be shared or synced."""
    from platformdirs import user_state_path

    secret = secrets.token_urlsafe(16)
    try:
        home = user_state_path("scorer", appauthor=False)
        path = home / f"link-{sha256(os.fsencode(folder)).hexdigest()[:16]}"
        if not renew and path.exists() and len(kept := path.read_text("ascii")) == _SECRET_LENGTH:
            return kept, True
        home.mkdir(0o700, parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as stream:
            stream.write(secret)
    except (OSError, RuntimeError, UnicodeError):
        return secret, False
    return secret, True


def _invitation(port: int, secret: str) -> str:
    import segno

    from scorer.web.app import KEY

    address = _lan_address()
    link, code = f"http://{address or '127.0.0.1'}:{port}/?{KEY}={secret}", io.StringIO()
    segno.make(link, error="l").terminal(code, compact=True, border=2)
    if not address:
        note(tr("This machine seems to be on no network. Join the Wi-Fi, and start again."))
    advice = tr("Scan this on the same Wi-Fi. It is plain HTTP, so use a network that you trust.")
    return f"{code.getvalue()}{link}\n{advice}\n"


@click.command("serve")
@click.argument("folder", default=".", type=click.Path(exists=True, file_okay=False))
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8144, help="The port. The default is 8144, and 0 takes any."
)
@click.option("--lan", is_flag=True, help="Let in phones on this network that have the link.")
@click.option("--new-link", is_flag=True, help="With --lan, shut out whoever has the old link.")
@output_flags
def command(_: Settings, folder: str, port: int, lan: bool, new_link: bool) -> None:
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

    listener = _listening("0.0.0.0" if lan else "127.0.0.1", port)
    port = listener.getsockname()[1]
    secret, is_kept = _secret_for(os.path.realpath(folder), new_link) if lan else (None, True)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    server = create_server(
        create_app(Folder(folder), secret),
        sockets=[listener],
        threads=_THREADS,
        max_request_body_size=_MOST_READ,
        ident="scorer",
        connection_limit=400,
    )
    write(_invitation(port, secret) if secret else f"http://127.0.0.1:{port}/\n")
    if not is_kept:
        note(tr("The link could not be kept, so it will change at the next start."))
    note(
        tr("Ctrl-C stops the page. Every line is already saved.")
        if lan
        else tr("Add --lan to let phones in. Ctrl-C stops the page.")
    )
    server.run()
