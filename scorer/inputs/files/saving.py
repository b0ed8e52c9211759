"""Change a file so that a crash, a full disk or another writer leaves the old one or the new one, whole."""

import errno
import glob
import os
import re
import stat
import sys
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from scorer.inputs.files.reading import file_error, patiently, read_bytes
from scorer.model.errors import FileError
from scorer.text.language import sentences, tr

MAX_BYTES = 100 << 20  # beyond what the limits on lines allow, in any encoding
_NO_NAME_ON_WINDOWS = r'(?i)[<>:"|?*]|^(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)'  # 19:30.txt would hide inside `19`


@contextmanager
def _locked(path: str) -> Iterator[None]:
    """Keeps other scorer processes waiting. The system drops the lock if this one is killed."""
    from filelock import FileLock  # slow to import, and only a change needs it

    name = _beside(path, "lock")
    with FileLock(name, mode=0o666, poll_interval=0.002):
        try:
            yield
        finally:
            with suppress(OSError):  # whoever waits then locks a new one. On Windows the last to leave removes it.
                os.unlink(name)


def _beside(path: str, ending: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, f".{name[:40]}.{zlib.crc32(os.fsencode(name)):08x}.{ending}")


def _write_new(path: str, data: bytes, like: os.stat_result | None = None) -> None:
    stream = open(path, "xb")  # noqa: SIM115 - a file that was there already must not be removed below
    try:
        with stream:
            if like:
                _copy_rights(like, path)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
    except BaseException:
        with suppress(OSError):
            os.unlink(path)
        raise


def _copy_rights(like: os.stat_result, path: str) -> None:
    """As far as the disk and the user allow: only root gives a file away, but a member may keep its group."""
    if sys.platform != "win32":
        for owner in (-1, like.st_uid):
            with suppress(OSError):
                os.chown(path, owner, like.st_gid)
    with suppress(OSError):
        os.chmod(path, stat.S_IMODE(like.st_mode))


def _sweep(path: str) -> None:
    """Removes the drafts of writers that were killed. Only for the holder of the lock."""
    for draft in glob.glob(glob.escape(_beside(path, "")) + "*.tmp"):
        with suppress(OSError):
            os.unlink(draft)


@contextmanager
def _draft(path: str, data: bytes, like: os.stat_result | None = None) -> Iterator[str]:
    draft = _beside(path, f"{os.getpid()}.{threading.get_ident()}.tmp")
    try:
        with suppress(FileNotFoundError):
            os.unlink(draft)
        _write_new(draft, data, like)
        yield draft
    finally:
        with suppress(OSError):
            os.unlink(draft)
    # The new name is safe only once the folder is on disk. Not every system can sync one.
    with suppress(OSError):
        folder = os.open(os.path.dirname(path) or ".", os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def already_exists(path: str) -> FileError:
    return FileError(tr("{path} already exists, and is left as it is. Choose another name.", path=path))


def create(path: str, data: bytes) -> None:
    if os.path.lexists(path):
        raise already_exists(path)
    if sys.platform == "win32" and re.search(_NO_NAME_ON_WINDOWS, os.path.basename(path)):
        raise FileError(tr("Windows cannot give a file the name {path}. Choose another name.", path=path))
    try:
        with _draft(path, data) as draft:
            try:
                os.link(draft, path)  # unlike a rename, this never overwrites
            except OSError as fault:
                if fault.errno not in (errno.EPERM, errno.EOPNOTSUPP, errno.ENOTSUP, errno.ENOSYS, errno.EINVAL):
                    raise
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
    real = os.path.realpath(path)

    def swap(draft: str) -> bool:
        if is_current := read_bytes(real, MAX_BYTES) == old:
            os.replace(draft, real)
        return is_current

    try:
        with _locked(real):
            _sweep(real)
            with _draft(real, new, os.stat(real)) as draft:
                return patiently(lambda: swap(draft))  # an editor that held it may have saved
    except OSError as fault:
        raise _unchanged(path, fault) from None
