"""MCR lines to JSON with the compiled PyMahjongGB: python -m tests.oracles.peer_mahjonggb FILE"""

import json
import sys

from MahjongGB import MahjongFanCalculator

from tests.oracles.lines import WINDS, split

NAMES = [f"{suit}{rank}" for suit in "WBT" for rank in range(1, 10)] + ["F1", "F2", "F3", "F4", "J3", "J2", "J1"]
MELDS = {"chi": "CHI", "pon": "PENG", "kan": "GANG", "ankan": "GANG"}


def score(line):
    tiles, winning, melds, words = split(line)
    return MahjongFanCalculator(
        tuple((MELDS[kind], NAMES[ids[1] // 4], int(kind != "ankan")) for kind, ids in melds),
        tuple(NAMES[tile // 4] for tile in tiles),
        NAMES[winning // 4],
        len(words.get("flowers", "f")) - 1,
        "tsumo" in words,
        "fourth-tile" in words,
        "rinshan" in words or "chankan" in words,
        "wall-end" in words,
        WINDS.index(words["seat"]),
        WINDS.index(words["round"]),
    )


def main(path):
    with open(path, encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            fans = score(line)
            print(json.dumps({"line": number, "input": line.rstrip(), "fan": sum(v for v, _ in fans), "fans": fans}))


if __name__ == "__main__":
    main(sys.argv[1])
