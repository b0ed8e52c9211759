"""The files that a class handed in, each under its student's name."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from scorer.inputs.files.reading import display_name, file_error

_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")


def _is_clutter(name: str) -> bool:
    """What an editor or a file manager leaves behind."""
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _CLUTTER


def _files_in(folder: str) -> Iterator[str]:
    """A link to a folder is listed but not followed. A pipe, which would never end, is passed over."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as fault:
        raise file_error(folder, fault) from None
    for entry in (each for each in entries if not _is_clutter(each.name)):
        if entry.is_dir(follow_symlinks=False):
            yield from _files_in(entry.path) if os.access(entry.path, os.R_OK | os.X_OK) else [entry.path]
        elif entry.is_file() or entry.is_dir() or not os.path.exists(entry.path):
            yield entry.path


def _identity(path: str) -> str:
    with suppress(ValueError):
        return os.path.realpath(path)
    return path


def _names(path: str) -> list[str]:
    """From the plainest to the fullest."""
    stem = os.path.splitext(os.path.basename(path))[0]
    return [stem, os.path.join(os.path.basename(os.path.dirname(path)), stem), os.path.basename(path), path]


def handed_in(paths: Sequence[str], passed_over: Iterable[str]) -> list[tuple[str, str]]:
    """Each student and their file, in name order. A name is the file's stem, or as much more as tells two apart."""
    unwanted = set(map(_identity, passed_over))
    files: dict[str, str] = {}
    for path in paths:
        found = [each for each in _files_in(path) if _identity(each) not in unwanted] if os.path.isdir(path) else [path]
        files |= {_identity(each): each for each in found}
    names = {path: _names(display_name(path)) for path in files.values()}
    uses = Counter(each for choices in names.values() for each in enumerate(choices))
    chosen = [
        (next((name for at, name in enumerate(choices) if uses[at, name] == 1), path), path)
        for path, choices in names.items()
    ]
    return sorted(chosen, key=lambda each: (each[0].casefold(), each))
