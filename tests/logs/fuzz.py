"""Mutate small logs, and see that each is read or refused: python -m tests.logs.fuzz SECONDS [SEED] [LOG...]"""

import gzip
import re
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

from scorer.game.imported import imported
from scorer.game.replay import replay
from scorer.inputs.logs.wins import hand_line
from scorer.model.errors import FileError
from tests.logs.support import THREE_HANDS, botzone_match, every_kind_of_line, logs_of
from tests.logs.writers import WRITERS

MATCH = botzone_match("0 Draw T2, 0 Play T2, 1 Chi T3, 1 Play F1, 2 Draw F1, 2 Play F1, 1 Hu F1, Score -8 40 -24 -8")
SEEDS = [write(events).encode() for write in WRITERS.values() for events in (THREE_HANDS, every_kind_of_line("ABCD"))]
SEEDS += [MATCH.encode() * 2]
VALUES = b'0 1 2 3 4 -1 60 136 1e999 NaN 0.5 99999999999 null true [] {} [[]] "" "?" \xff'.split()
VALUES += b'"r60" "p111111" "f44" "m11" "111111a11" "k11"'.split()


def mutated(data, random):
    for _ in range(random.choice([1, 1, 2, 4])):
        pieces = list(re.finditer(random.choice([rb'"[^"]*"', rb"-?\d+", rb"\w+", rb"<.*?>|\[[^][]*\]|.*\n"]), data))
        if not pieces:
            break
        start, end = random.choice(pieces).span()
        others = [random.choice(VALUES), random.choice(pieces)[0], random.choice(pieces)[0], data[start:end] * 2, b""]
        data = data[:start] + random.choice(others) + data[end:] * (random.random() < 0.95)
    if random.random() < 0.05:
        data = bytearray(gzip.compress(data))
        data[random.randrange(len(data))] ^= 1 << random.randrange(8)
    return bytes(data)


def try_a_mutant(random, seeds=SEEDS):
    data = mutated(random.choice(seeds), random)
    try:
        logs = logs_of(data)
        for log in logs:
            assert all(hand_line(deal, win) for deal in log.deals for win in deal.wins)
            if log.is_game:
                found = imported("log", log)
                assert replay(found.text).state == found.game.state
    except FileError:
        return "refused"
    except Exception as fault:
        fault.add_note(repr(data))
        raise
    return "damaged" if any(log.damage for log in logs) else "read"


if __name__ == "__main__":
    seconds, seed, *paths = [*sys.argv[1:], 0][: max(len(sys.argv) - 1, 2)]
    random, end, outcomes = Random(int(seed)), time.monotonic() + float(seconds), Counter()
    seeds = [Path(path).read_bytes() for path in paths] or SEEDS
    while time.monotonic() < end:
        outcomes[try_a_mutant(random, seeds)] += 1
    print(dict(outcomes))
