"""The files in a folder, in the order that a person would expect, and those that a class handed in."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from scorer.inputs.files.reading import display_name, file_error

_CLUTTER = r"(?is)\..*|~\$.*|.*~|thumbs\.db|desktop\.ini|__macosx"  # what an editor or a file manager leaves behind


def by_name(path: str) -> list[str | int]:
    """So that 2.txt comes before 10.txt."""
    return [int(part) if at % 2 else part for at, part in enumerate(re.split("([0-9]{1,18})", path.lower()))]


def files_in(folder: str) -> Iterator[str]:
    def refuse(fault: OSError) -> None:
        raise file_error(fault.filename, fault)

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted((each for each in folders if not each.startswith(".")), key=by_name)
        yield from (os.path.join(parent, name) for name in sorted(names, key=by_name) if not name.startswith("."))


def _work_in(folder: str) -> Iterator[str]:
    """A link to a folder is listed but not followed. A pipe, which would never end, is passed over."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as fault:
        raise file_error(folder, fault) from None
    for entry in (each for each in entries if not re.fullmatch(_CLUTTER, each.name)):
        if entry.is_dir(follow_symlinks=False):
            yield from _work_in(entry.path) if os.access(entry.path, os.R_OK | os.X_OK) else [entry.path]
        elif entry.is_file() or entry.is_dir() or not os.path.exists(entry.path):
            yield entry.path


def _identity(path: str) -> str:
    return path if "\0" in path else os.path.realpath(path)


def _names(path: str) -> list[str]:
    """From the plainest to the fullest."""
    stem = os.path.splitext(os.path.basename(path))[0]
    return [stem, os.path.join(os.path.basename(os.path.dirname(path)), stem), os.path.basename(path), path]


def handed_in(paths: Sequence[str], passed_over: Iterable[str]) -> list[tuple[str, str]]:
    """Each student and their file, in name order. A name is the file's stem, or as much more as tells two apart."""
    unwanted = set(map(_identity, passed_over))
    files: dict[str, str] = {}
    for path in paths:
        found = [each for each in _work_in(path) if _identity(each) not in unwanted] if os.path.isdir(path) else [path]
        files |= {_identity(each): each for each in found}
    names = {path: _names(display_name(path)) for path in files.values()}
    uses = Counter(each for choices in names.values() for each in enumerate(choices))
    chosen = [
        (next((name for at, name in enumerate(choices) if uses[at, name] == 1), path), path)
        for path, choices in names.items()
    ]
    return sorted(chosen, key=lambda each: (each[0].casefold(), each))
