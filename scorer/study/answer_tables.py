"""A spreadsheet of answers that has no column of hands."""

import re

from scorer.inputs.columns import ANSWER, meaning_of
from scorer.inputs.files.cells import Splitter
from scorer.model.rows import Numbered, Row
from scorer.notation.characters import plain

_SEPARATORS = "\t,;"
_NUMBER_HEADING = re.compile(r"(?i)#|n|no\.?|number|q|question|problem|题号?|題號?|序号|序號|番号|問題?")
_HEADER_WITHIN = 10


def as_numbered_answers(lines: list[Numbered]) -> list[Numbered]:
    """Each row as `1. 5200`, where a header names both columns. Any other file stays as it is."""
    for separator in _SEPARATORS if not any(isinstance(text, Row) for _, text in lines) else ():
        records = [*Splitter(separator).records(lines, is_last=True)]
        for place, header in enumerate(records[:_HEADER_WITHIN]):
            names = [plain(cell).strip() for cell in header.cells]
            label = next((at for at, name in enumerate(names) if _NUMBER_HEADING.fullmatch(name)), None)
            answers = [] if label is None else [at for at, name in enumerate(names) if meaning_of(name) == ANSWER]
            if label is not None and answers:
                # An answer in the last column may hold the separator, as in 1,5,200.
                end = answers[0] + 1 if answers[0] + 1 < len(names) else None
                return [
                    (row.number, f"{''.join(row.cells[label : label + 1])}) {','.join(row.cells[answers[0] : end])}")
                    for row in records[place + 1 :]
                    if any(row.cells)
                ]
    return lines
