"""Change a file so that a crash, a full disk or another writer leaves the old one or the new one, whole."""

import errno
import glob
import os
import stat
import sys
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from scorer.inputs.files.reading import file_error, read_bytes
from scorer.model.errors import FileError
from scorer.text.language import sentences, tr

T = TypeVar("T")

MAX_BYTES = 100 << 20  # beyond what the limits on lines allow, in any encoding


@contextmanager
def _locked(path: str) -> Iterator[None]:
    """Keeps other scorer processes waiting. The system drops the lock if this one is killed."""
    if sys.platform == "win32":
        import msvcrt

        with open(_beside(path, "lock"), "ab") as lock:
            msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
            yield
    else:
        import fcntl

        while True:
            with open(path, "r+b", buffering=0) as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                # Whoever held the lock may have put a new file in this one's place.
                if os.path.samestat(os.fstat(lock.fileno()), os.stat(path)):
                    yield
                    return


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


def update(path: str, change: Callable[[bytes], tuple[bytes, T]]) -> T:
    """`change` gives the new content and its own result. If it raises, nothing is written."""
    real = os.path.realpath(path)
    try:
        mode = os.stat(real).st_mode
        if not stat.S_ISREG(mode):
            raise FileError(tr("{path} is not an ordinary file, so nothing was changed.", path=path))
        if not mode & 0o222:  # a rename would replace a read-only file without complaint
            raise FileError(tr("{path} is read-only, so nothing was changed.", path=path))
        with _locked(real):
            _sweep(real)
            while True:
                before = read_bytes(real, MAX_BYTES)
                after, result = change(before)
                with _draft(real, after, os.stat(real)) as draft:
                    # An editor takes no lock, and may have saved meanwhile.
                    if read_bytes(real, MAX_BYTES) == before:
                        os.replace(draft, real)
                        break
    except OSError as fault:
        raise FileError(sentences(f"{file_error(path, fault)}.", tr("Nothing was changed."))) from None
    return result
