"""Change a file so that a crash, a full disk or another writer leaves the old one or the new one, whole."""

import os
import re
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from scorer.inputs.files.reading import file_error, patiently, read_bytes
from scorer.model.errors import FileError
from scorer.text.language import sentences, tr

MAX_BYTES = 100 << 20  # beyond what the limits on lines allow, in any encoding
_NO_NAME_ON_WINDOWS = r'(?i)[<>:"|?*]|^(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)'  # 19:30.txt would hide inside `19`


def _beside(path: str, ending: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, f".{name[:40]}.{zlib.crc32(os.fsencode(name)):08x}.{ending}")


def _remove(path: str) -> None:
    with suppress(OSError):
        os.unlink(path)


def _write_new(path: str, data: bytes, like: os.stat_result | None = None) -> None:
    with ExitStack() as undoing, open(path, "xb") as stream:
        undoing.callback(_remove, path)
        if like:
            _copy_rights(like, path)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
        undoing.pop_all()


def _copy_rights(like: os.stat_result, path: str) -> None:
    """As far as the disk and the user allow: only root gives a file away, but a member may keep its group."""
    if sys.platform != "win32":
        for owner in (-1, like.st_uid):
            with suppress(OSError):
                os.chown(path, owner, like.st_gid)
    with suppress(OSError):
        os.chmod(path, stat.S_IMODE(like.st_mode))


@contextmanager
def _draft(draft: str, data: bytes, like: os.stat_result | None = None) -> Iterator[None]:
    _remove(draft)  # that of a writer who was killed
    _write_new(draft, data, like)
    try:
        yield
    finally:
        _remove(draft)
    # The new name is safe only once the folder is on disk. Not every system can sync one.
    with suppress(OSError), ExitStack() as stack:
        stack.callback(os.close, folder := os.open(os.path.dirname(draft) or ".", os.O_RDONLY))
        os.fsync(folder)


def already_exists(path: str) -> FileError:
    return FileError(tr("{path} already exists, and is left as it is. Choose another name.", path=path))


def create(path: str, data: bytes) -> None:
    if os.path.lexists(path):
        raise already_exists(path)
    if sys.platform == "win32" and re.search(_NO_NAME_ON_WINDOWS, os.path.basename(path)):
        raise FileError(tr("Windows cannot give a file the name {path}. Choose another name.", path=path))
    try:
        with _draft(draft := _beside(path, f"{os.urandom(6).hex()}.tmp"), data):
            try:
                os.link(draft, path)  # unlike a rename, this never overwrites
            except OSError:
                _write_new(path, data)  # a disk with no hard links, such as a memory stick
    except FileExistsError:
        raise already_exists(path) from None
    except OSError as fault:
        raise file_error(path, fault) from None


def check_writable(path: str) -> None:
    try:
        mode = os.stat(path).st_mode
    except OSError as fault:
        raise _unchanged(path, fault) from None
    if not stat.S_ISREG(mode):
        raise FileError(tr("{path} is not an ordinary file, so nothing was changed.", path=path))
    if not mode & 0o222 or not os.access(path, os.W_OK):  # a rename would replace it without complaint
        raise FileError(tr("{path} is read-only, so nothing was changed.", path=path))


def _unchanged(path: str, fault: OSError) -> FileError:
    return FileError(sentences(f"{file_error(path, fault)}.", tr("Nothing was changed.")))


def replace(path: str, old: bytes, new: bytes) -> bool:
    """Only if the file still holds `old`: another writer may have come first, or an editor, which takes no lock."""
    from filelock import FileLock  # slow to import, and only a change needs it

    real = os.path.realpath(path)
    lock, draft = _beside(real, "lock"), _beside(real, "tmp")

    def swap() -> bool:
        if is_current := read_bytes(real, MAX_BYTES) == old:
            os.replace(draft, real)
        return is_current

    try:
        with FileLock(lock, mode=0o666, poll_interval=0.002), ExitStack() as stack:  # which a kill releases too
            stack.callback(_remove, lock)  # whoever waits then locks a new one. On Windows the last one removes it.
            with _draft(draft, new, os.stat(real)):
                return patiently(swap)  # an editor that held it may have saved
    except OSError as fault:
        raise _unchanged(path, fault) from None
