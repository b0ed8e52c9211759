"""Time the search among wilds beside brute force with PyMahjongGB: python -m benchmarks.wilds [CASES.jsonl]

Each line of CASES.jsonl has a `hand` in the notation. Without a file, hands with one to four wilds are dealt.
Our time runs from the text to the payments. The peer is handed parsed tiles, and tries each multiset of stand-ins.
"""

import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from time import process_time

from tabulate import tabulate

from scorer.model.errors import HandError
from scorer.notation.writer import write
from scorer.readings.search import shapes_of
from scorer.regions.registry import rules_named
from scorer.scoring.checks import checked
from scorer.scoring.evaluate import FallsShort, Scored, attempt
from scorer.scoring.reader import Reader
from tests.oracles.mcr_peer import peer_fans, total
from tests.oracles.wild_hands import wild_hand

MCR = rules_named("mcr")
DEALT = 200
CANDIDATES = 600
# Of all ten-tile flushes, these have the most shapes beside four wilds.
KNOWN_SLOW = ("3344556677s", "2233445566s", "1122334455s")


def dealt_lines() -> Iterator[str]:
    rng = Random(1)
    return (write(wild_hand(rng, MCR, count)) for count in islice(cycle((1, 2, 3, 4)), DEALT))


def fan_of(outcome: Scored | HandError) -> int:
    scored = outcome.attempt if isinstance(outcome, FallsShort) else outcome
    return scored.value.base if isinstance(scored, Scored) else 0


def compare(lines: list[str]) -> None:
    reader = Reader(MCR)
    reader.read("8fan")  # builds the grammar
    times = defaultdict(list)
    differing = 0
    for line in lines:
        start = process_time()
        _, rules, hand = reader.read(line)
        outcome = attempt(rules, hand)
        ours = process_time() - start
        win = checked(rules, hand)
        start = process_time()
        fans = peer_fans(win)
        theirs = process_time() - start
        differing += total(fans) != fan_of(outcome)
        for row in (str(win.wilds_held), "all"):
            times[row].append((ours, theirs))
    rows = []
    for wilds, pairs in sorted(times.items()):
        ours, theirs = (1000 * sum(column) / len(pairs) for column in zip(*pairs, strict=True))
        rows.append([wilds, len(pairs), ours, theirs, ours / theirs])
    print(tabulate(rows, ["Wilds", "Hands", "Ours, ms", "Brute force, ms", "Ratio"], floatfmt=".3f"))
    print(f"\nTotals that differ: {differing}\n")


def four_wilds(flush: str, rules: str) -> str:
    return f"{flush}777z+7z tsumo wild:7z rules:{rules}"


def shape_count(flush: str) -> int:
    _, rules, hand = Reader(MCR).read(four_wilds(flush, "mcr"))
    return len(shapes_of(checked(rules, hand), rules.forms))


def hardest_flushes() -> list[str]:
    """The work grows with the number of shapes, which is greatest for a flush that drew its fourth wild."""
    rng = Random(2)
    flushes = set(KNOWN_SLOW)
    for _ in range(CANDIDATES):
        ranks = "123456789"[rng.randrange(4) :][: rng.randint(4, 7)]
        flushes.add("".join(sorted(rng.sample(ranks * 4, 10))) + "s")
    return sorted(sorted(flushes), key=shape_count, reverse=True)[:4]


def command_time(line: str) -> float:
    """CPU seconds of the whole command in a new process, so that nothing is remembered."""
    before = os.times()
    subprocess.run([sys.executable, "-m", "scorer", line], check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def slowest() -> None:
    rows = [
        [four_wilds(flush, rules), shape_count(flush), command_time(four_wilds(flush, rules))]
        for flush in hardest_flushes()
        for rules in ("mcr", "jj")
    ]
    rows.sort(key=lambda row: -row[2])
    rows.append(["8fan rules:mcr (starting up)", None, command_time("8fan rules:mcr")])
    print(tabulate(rows, ["Hand", "Shapes", "Whole command, s"], floatfmt=".2f"))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        compare([json.loads(case)["hand"] for case in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()])
    else:
        compare(list(dealt_lines()))
    slowest()
