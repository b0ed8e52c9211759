"""Change a file so that a crash, a full disk or another writer leaves the old one or the new one, whole."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from scorer.errors import FileError
from scorer.language import tr
from scorer.notation.files import file_error, read_bytes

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
    return os.path.join(folder, f".{name[:60]}.{ending}")


def _write_new(path: str, data: bytes, like: os.stat_result | None = None) -> None:
    with open(path, "xb") as stream:
        if like:
            os.chmod(path, stat.S_IMODE(like.st_mode))
            if sys.platform != "win32":
                with suppress(PermissionError):
                    os.chown(path, like.st_uid, like.st_gid)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


@contextmanager
def _draft(path: str, data: bytes, like: os.stat_result | None = None) -> Iterator[str]:
    draft = _beside(path, f"{os.getpid()}.tmp")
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
    try:
        with _draft(path, data) as draft:
            try:
                os.link(draft, path)  # unlike a rename, this never overwrites
            except OSError as fault:
                if fault.errno not in (errno.EPERM, errno.EOPNOTSUPP, errno.EINVAL):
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
        # A rename would replace a read-only file without complaint.
        if not os.stat(real).st_mode & 0o222:
            raise FileError(tr("{path} is read-only, so nothing was changed.", path=path))
        with _locked(real):
            while True:
                before = read_bytes(path, MAX_BYTES)
                after, result = change(before)
                with _draft(real, after, os.stat(real)) as draft:
                    # An editor takes no lock, and may have saved meanwhile.
                    if read_bytes(path, MAX_BYTES) == before:
                        os.replace(draft, real)
                        break
    except OSError as fault:
        raise file_error(path, fault) from None
    return result
