"""Time scorer beside its peers on the same generated hands, and print ratios: python -m benchmarks.speed

Needs a Unix and the `bench` extra. The commands take turns, and each figure is the median over the rounds.
"""

import argparse
import compileall
import filecmp
import os
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from itertools import islice
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import median

from tabulate import tabulate

import benchmarks
import scorer
from scorer.model.tiles import WHITE
from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.scoring.evaluate import evaluate
from scorer.scoring.reader import Reader
from scorer.study.problems import problems
from tests import oracles
from tests.oracles import peer_mahjong

PYTHON = [sys.executable]
SCORER = [str(Path(sys.executable).with_name("scorer"))]
ONE_HAND = "123m456p789s34m11z+5m ron riichi"
LIBRARY_LOOP = "import scorer, sys\nfor line in open(sys.argv[1]): scorer.score(line.rstrip())"
# Peak memory passes from parent to child, so a small launcher does the measuring.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
sys.exit(status != 0)
"""

Cost = namedtuple("Cost", "wall cpu megabytes")


def distinct_hands(rules, count, seed=1):
    lines = {}
    dealt = problems(rules_named(rules), seed)
    while len(lines) < count:
        lines[write(next(dealt).hand) + "\n"] = None
    return list(lines)


def run(command, output=os.devnull):
    with open(output, "wb") as stream:
        launch = [*PYTHON, "-S", "-c", LAUNCHER, *map(str, command)]
        done = subprocess.run(launch, stdout=stream, stderr=subprocess.PIPE, text=True, check=True)
    wall, cpu, peak = map(float, done.stderr.splitlines()[-1].split())
    return Cost(wall, cpu, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10))


def in_turn(rounds, *commands):
    """For each command, its costs as a list for each field."""
    costs = [[run(*command) for command in commands] for _ in range(rounds)]
    return [Cost(*zip(*each, strict=True)) for each in zip(*costs, strict=True)]


def batch(path, *flags):
    return [*SCORER, "batch", "--format", "jsonl", "--jobs", "1", *flags, path]


def row(measure, first, second, unit="s"):
    ratios = [one / other for one, other in zip(first, second, strict=True)]
    spread = f"{min(ratios):.2f}-{max(ratios):.2f}" if len(ratios) > 1 else ""
    return [measure, f"{median(first):.3g} {unit}", f"{median(second):.3g} {unit}", f"{median(ratios):.2f}", spread]


def text_to_json(folder, rounds):
    riichi, mcr = folder / "riichi.txt", folder / "mcr.txt"
    ours, loop, pure, compiled, ours_mcr, compiled_mcr = in_turn(
        rounds,
        [batch(riichi)],
        [[*PYTHON, "-c", LIBRARY_LOOP, riichi]],
        [[*PYTHON, "-m", "tests.oracles.peer_mahjong", riichi]],
        [[*PYTHON, "-m", "benchmarks.peer_riichienv", riichi]],
        [batch(mcr, "--rules", "mcr")],
        [[*PYTHON, "-m", "tests.oracles.peer_mahjonggb", mcr]],
    )
    yield row("riichi text to JSON, CPU / mahjong", ours.cpu, pure.cpu)
    yield row("scorer.score in a loop, CPU / mahjong", loop.cpu, pure.cpu)
    yield row("riichi text to JSON, CPU / riichienv", ours.cpu, compiled.cpu)
    yield row("MCR text to JSON, CPU / PyMahjongGB", ours_mcr.cpu, compiled_mcr.cpu)


def scoring_alone(folder, rounds):
    lines = (folder / "riichi.txt").read_text().splitlines()
    reader = Reader(rules_named("riichi"))
    sides = [
        (lambda parsed: evaluate(*parsed).points, [reader.read(line)[1:] for line in lines]),
        (peer_mahjong.score, list(map(peer_mahjong.arguments, lines))),
    ]
    times = [[], []]
    for _ in range(rounds):
        for (score, hands), taken in zip(sides, times, strict=True):
            start = time.process_time()
            for hand in hands:
                score(hand)
            taken.append(time.process_time() - start)
    yield row("scoring alone, CPU / mahjong", *times)


def two_jobs(folder, rounds):
    path, outputs = folder / "jobs.txt", [folder / "one.jsonl", folder / "two.jsonl"]
    for copies in (1, 5):
        lines = (folder / "riichi.txt").read_text() * copies
        path.write_text(lines)
        one, two = in_turn(rounds, [batch(path), outputs[0]], [batch(path, "--jobs", "2"), outputs[1]])
        if not filecmp.cmp(*outputs, shallow=False):
            sys.exit("--jobs 2 wrote other bytes than --jobs 1")
        yield row(f"--jobs 1 / --jobs 2 on {len(lines.splitlines()):,} lines, wall", one.wall, two.wall)


def start_up(_, rounds):
    ours, imports = in_turn(rounds * 5, [[*SCORER, ONE_HAND]], [[*PYTHON, "-c", "import click, lark, tabulate"]])
    yield row("one hand / importing the libraries, wall", ours.wall, imports.wall)


def speech(_, rounds):
    lines = (Path(__file__).parent.parent / "examples" / "spoken.txt").read_text("utf-8").splitlines()
    spoken = [result.input for result in scorer.Scorer().score_many(lines)]
    sides = spoken, [scorer.score(line).read_as for line in spoken]
    times = [[], []]
    for _ in range(rounds):
        for side, taken in zip(sides, times, strict=True):
            start = time.process_time()
            for line in side * 20:
                scorer.score(line)
            taken.append((time.process_time() - start) * 1000 / len(side * 20))
    yield row("a spoken line / its notation, CPU", *times, "ms")


def other_games(folder, rounds):
    names = ("riichi", "sichuan", "hangzhou", "hongkong", "taiwan")
    count = len((folder / "riichi.txt").read_text().splitlines())
    for name in names[1:]:
        (folder / f"{name}.txt").write_text("".join(distinct_hands(name, count)))
    riichi, *others = in_turn(rounds, *([batch(folder / f"{name}.txt", "--rules", name)] for name in names))
    for name, other in zip(names[1:], others, strict=True):
        yield row(f"{name} / riichi text to JSON, CPU", other.cpu, riichi.cpu)


def four_wilds(_, __):
    """Dealt Hangzhou hands, with wilds in place of four tiles. Each is timed once, as the caches first meet it."""
    reader, random, times = Reader(rules_named("hangzhou")), Random(1), []
    for line in distinct_hands("hangzhou", 3000):
        hand = reader.read(line.strip())[2]
        if WHITE not in (*hand.tiles, hand.winning) and not hand.melds:
            text = write(hand._replace(tiles=(*random.sample(hand.tiles, len(hand.tiles) - 4), *[WHITE] * 4)))
            start = time.process_time()
            next(scorer.Scorer("hangzhou").score_many([text])).to_json()
            times.append((time.process_time() - start) * 1000)
    yield row(f"slowest / median of {len(times)} Hangzhou hands with four wilds", [max(times)], [median(times)], "ms")


def scale(folder, _):
    small, large = folder / "small.txt", folder / "large.txt"
    # Seeds differ, so that hands do not repeat beyond chance. Dealing them takes longer than scoring them.
    with large.open("w") as stream, Pool() as pool:
        for lines in pool.starmap(distinct_hands, [("riichi", 50_000, seed) for seed in range(20)]):
            stream.writelines(lines)
    with large.open() as stream:
        small.write_text("".join(islice(stream, 100_000)))
    for format in ("jsonl", "csv"):
        long, short = in_turn(1, *([batch(path, "--format", format)] for path in (large, small)))
        yield row(f"1,000,000 / 100,000 lines to {format}, CPU", long.cpu, short.cpu)
        yield row(f"1,000,000 / 100,000 lines to {format}, peak memory", long.megabytes, short.megabytes, "MB")


def main():
    measures = {
        each.__name__.replace("_", "-"): each
        for each in (text_to_json, scoring_alone, two_jobs, start_up, speech, other_games, four_wilds, scale)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=f"any of {', '.join(measures)}; all but scale")
    parser.add_argument("--hands", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=9)
    args = parser.parse_args()
    for package in (scorer, benchmarks, oracles):  # as pip leaves an installed package
        compileall.compile_dir(package.__path__[0], quiet=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for rules in ("riichi", "mcr"):
            (folder / f"{rules}.txt").write_text("".join(distinct_hands(rules, args.hands)))
        rows = [each for name in args.measures or list(measures)[:-1] for each in measures[name](folder, args.rounds)]
    print(tabulate(rows, ["Measure", "First", "Second", "Ratio", "Range"], "github", disable_numparse=True))


if __name__ == "__main__":
    main()
