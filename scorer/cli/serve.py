import io
import os
import socket

import click

from scorer.cli.flags import Settings, output_flags
from scorer.cli.output import note, write
from scorer.model.errors import FileError
from scorer.text.language import tr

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


def _invitation(port: int, secret: str) -> str:
    import segno

    from scorer.web.guards import KEY
    from scorer.web.link import lan_address

    address = lan_address()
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

    from scorer.web.app import create_app
    from scorer.web.link import secret_for

    listener = _listening("0.0.0.0" if lan else "127.0.0.1", port)
    port = listener.getsockname()[1]
    secret, is_kept = secret_for(os.path.realpath(folder), new_link) if lan else (None, True)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    server = create_server(
        create_app(folder, secret),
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
