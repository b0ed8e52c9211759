"""Damage tables and workbooks at random. Each must give results, refusals or a named fault.

For a long run: python -m tests.fuzz_tables SECONDS
"""

import csv
import io
import json
import sys
import time
import zipfile
from random import Random

import openpyxl

from scorer.regions.registry import all_rules
from tests.fuzz import CHARACTERS, FIELDS, VALUES
from tests.support import cli

HANDS = ["123m456p789s34m11z", "123345m456p789s11z riichi", "3han 40fu", "满贯自摸", "234m55p678s [777z@W] (9999p)", ""]
NAMES = sorted({each.rstrip(":") for rules in all_rules() for each in rules.vocabulary.spellings()})
XML = [b"<", b'"', b"<row/>", b'<c r="B2" t="s"><v>99</v></c>', b"<f>1</f>", b"9999999", b"-", b"&x;", b"\xff", b""]


def workbook(*sheets, edit=lambda book: None):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    edit(book)
    book.save(data := io.BytesIO())
    return data.getvalue()


def with_part(data, name, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return out.getvalue()


def spliced(rng, data, pieces):
    for _ in range(rng.choice([0, 1, 1, 3])):
        at = rng.randint(0, len(data))
        data = data[:at] + rng.choice(pieces) + data[at + rng.choice([0, 1, 5]) :]
    return data


def damaged_files(seed):
    rng = Random(seed)
    good = workbook([["id", "hand", "dora"], [1, "mangan", 2.0], ["=2", "3han 40fu", 1]])
    parts = zipfile.ZipFile(io.BytesIO(good)).namelist()
    while True:
        names = [
            rng.choice([*["win tile", "answer", "rules", "id", ""] * 20, *NAMES]) for _ in range(rng.randint(1, 3))
        ]
        cells = [*VALUES, *FIELDS, *["", "yes", "no", "5m"] * 20]
        rows = [[spliced(rng, rng.choice(HANDS), CHARACTERS), *(rng.choice(cells) for _ in names)] for _ in range(8)]
        csv.writer(text := io.StringIO(), delimiter=rng.choice(",;\t")).writerows([["hand", *names], *rows])
        yield spliced(rng, text.getvalue(), CHARACTERS + '"""\n\r').encode(errors="replace")
        yield with_part(good, rng.choice(parts + parts[3:4] * 9), lambda part: spliced(rng, part, XML))
        yield spliced(rng, good, XML)


def try_file(data, command):
    """Returns the exit status."""
    result = cli(*command, "--format", "json", stdin=data)
    if result.stdout and "--key" not in command:
        json.loads(result.stdout)
    return result.exit_code


COMMANDS = [["batch"], ["check"], ["batch", "--by", "id"], ["check", "--key"]]

if __name__ == "__main__":
    end = time.monotonic() + int(sys.argv[1])
    for count, data in enumerate(damaged_files(int(sys.argv[2]) if sys.argv[2:] else 0)):
        try:
            try_file(data, COMMANDS[count % len(COMMANDS)])
        except Exception:
            print(f"failed: {data!r}")
            raise
        if time.monotonic() > end:
            sys.exit(print(f"{count:,} files, no failure"))
