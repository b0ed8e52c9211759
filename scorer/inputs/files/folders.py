"""The files in a folder, in the order that a person would expect."""

import os
import re
from collections.abc import Iterator

from scorer.inputs.files.reading import file_error


def by_name(path: str) -> list[str | int]:
    """So that 2.txt comes before 10.txt."""
    return [int(part) if at % 2 else part for at, part in enumerate(re.split("([0-9]{1,18})", path.lower()))]


def files_in(folder: str) -> Iterator[str]:
    def refuse(fault: OSError) -> None:
        raise file_error(fault.filename, fault)

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted((each for each in folders if not each.startswith(".")), key=by_name)
        yield from (os.path.join(parent, name) for name in sorted(names, key=by_name) if not name.startswith("."))
