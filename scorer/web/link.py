"""The link that lets a phone in: this machine's address, and a secret that outlasts a restart."""

import os
import secrets
import socket
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

_LENGTH = 22  # characters, for 128 bits


def lan_address() -> str | None:
    """The address that the system would send from. Choosing a route sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # reserved for examples
        return str(probe.getsockname()[0])
    with suppress(OSError):  # a hotspot may have no way out
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
        return next((each for each in addresses if not each.startswith("127.")), None)
    return None


def secret_for(folder: str, renew: bool) -> tuple[str, bool]:
    """The secret, and whether it could be kept. It lies outside the folder, which may be shared or synced."""
    secret = secrets.token_urlsafe(16)
    try:
        home = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state", "scorer")
        path = home / f"link-{sha256(os.fsencode(folder)).hexdigest()[:16]}"
        if not renew and path.exists() and len(kept := path.read_text("ascii")) == _LENGTH:
            return kept, True
        home.mkdir(0o700, parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as stream:
            stream.write(secret)
    except (OSError, RuntimeError, UnicodeError):
        return secret, False
    return secret, True
