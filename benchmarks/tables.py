"""Time a CSV beside the same hands as text, and weigh it at ten times the size: python -m benchmarks.tables

Needs a Unix. The table has an id, a player and a column for the winning tile and for each word.
"""

import argparse
import csv
import re
import tempfile
from itertools import cycle, islice
from pathlib import Path

from tabulate import tabulate

from benchmarks.speed import batch, distinct_hands, in_turn, row

MOST_DISTINCT = 20_000  # dealing takes longer than scoring, and no cache is keyed by a line


def as_cells(line):
    cells = {}
    if winning := re.search(r" ?\+([0-9][mpsz])(?= |$)", line):
        cells["win tile"], line = winning[1], line.replace(winning[0] + " ", " ")
    tiles = []
    for field in line.split():
        word, _, value = field.partition(":")
        if word[0].isalpha():
            cells[word] = value or "TRUE"
        else:
            tiles.append(field)
    return {"hand": " ".join(tiles), **cells}


def write_table(path, hands, count):
    rows = list(map(as_cells, hands))
    with path.open("w", newline="") as stream:
        writer = csv.DictWriter(stream, ["id", "player", *{name: None for each in rows for name in each}])
        writer.writeheader()
        for number, cells in enumerate(islice(cycle(rows), count)):
            writer.writerow({"id": number, "player": f"Player {number % 40}", **cells})
    return path


def speed(folder, hands, count, rounds):
    (text := folder / "hands.txt").write_text("".join(islice(cycle(hands), count)))
    table, plain = in_turn(rounds, [batch(write_table(folder / "hands.csv", hands, count))], [batch(text)])
    return row(f"{count:,} rows of CSV / lines of text, CPU", table.cpu, plain.cpu)


def memory(folder, hands, count, _):
    large, small = in_turn(1, *([batch(write_table(folder / f"{n}.csv", hands, n))] for n in (count * 10, count)))
    return row(f"{count * 10:,} / {count:,} rows of CSV, peak memory", large.megabytes, small.megabytes, "MB")


def main():
    measures = {"speed": speed, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help="speed, memory, or by default both")
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    hands = distinct_hands("riichi", min(args.rows, MOST_DISTINCT))
    with tempfile.TemporaryDirectory() as name:
        rows = [measures[each](Path(name), hands, args.rows, args.rounds) for each in args.measures or measures]
    print(tabulate(rows, ["Measure", "First", "Second", "Ratio", "Range"], "github", disable_numparse=True))


if __name__ == "__main__":
    main()
