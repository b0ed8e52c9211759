"""Lines to JSON with the compiled `riichienv`: python -m benchmarks.peer_riichienv FILE"""

import json
import sys

from riichienv import Conditions, HandEvaluator, Meld, MeldType

from tests.oracles.lines import WINDS, split

MELDS = {"chi": MeldType.Chi, "pon": MeldType.Pon, "kan": MeldType.Daiminkan, "ankan": MeldType.Ankan}


def score(line):
    tiles, winning, melds, words = split(line)
    tsumo = "tsumo" in words
    conditions = Conditions(
        tsumo=tsumo,
        riichi="riichi" in words,
        double_riichi="double-riichi" in words,
        ippatsu="ippatsu" in words,
        rinshan="rinshan" in words,
        chankan="chankan" in words,
        haitei="wall-end" in words and tsumo,
        houtei="wall-end" in words and not tsumo,
        player_wind=WINDS.index(words["seat"]),
        round_wind=WINDS.index(words["round"]),
    )
    hand = HandEvaluator(sorted(tiles), [Meld(MELDS[kind], ids, kind != "ankan") for kind, ids in melds])
    return hand.calc(winning, words.get("ind", []), conditions, words.get("uraind", []))


def main(path):
    with open(path, encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            result = score(line)
            cost = [result.ron_agari, result.tsumo_agari_oya, result.tsumo_agari_ko]
            value = {"han": result.han, "fu": result.fu, "yaku": list(result.yaku), "cost": cost}
            print(json.dumps({"line": number, "input": line.rstrip(), **value}))


if __name__ == "__main__":
    main(sys.argv[1])
