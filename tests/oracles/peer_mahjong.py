"""Lines to JSON with the `mahjong` package: python -m tests.oracles.peer_mahjong FILE"""

import json
import sys

from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld

from tests.oracles.lines import WINDS, split

RULES = OptionalRules(has_open_tanyao=True, has_aka_dora=True, has_double_yakuman=False)
MELDS = {"chi": Meld.CHI, "pon": Meld.PON, "kan": Meld.KAN, "ankan": Meld.KAN}


def arguments(line, rules=RULES):
    tiles, winning, melds, words = split(line)
    tsumo = "tsumo" in words
    config = HandConfig(
        is_tsumo=tsumo,
        is_riichi="riichi" in words,
        is_daburu_riichi="double-riichi" in words,
        is_ippatsu="ippatsu" in words,
        is_rinshan="rinshan" in words,
        is_chankan="chankan" in words,
        is_haitei="wall-end" in words and tsumo,
        is_houtei="wall-end" in words and not tsumo,
        is_tenhou="tenhou" in words,
        is_chiihou="chiihou" in words,
        player_wind=27 + WINDS.index(words["seat"]),
        round_wind=27 + WINDS.index(words["round"]),
        options=rules,
    )
    return {
        "tiles": [*tiles, winning, *(tile for _, ids in melds for tile in ids)],
        "win_tile": winning,
        "melds": [Meld(MELDS[kind], ids, opened=kind != "ankan") for kind, ids in melds],
        "dora_indicators": words.get("ind"),
        "ura_dora_indicators": words.get("uraind"),
        "config": config,
    }


def score(prepared):
    return HandCalculator.estimate_hand_value(**prepared)


def main(path):
    with open(path, encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            result = score(arguments(line))
            yaku = [{"name": each.name, "han": each.han_closed} for each in result.yaku or ()]
            value = {"han": result.han, "fu": result.fu, "yaku": yaku, "fu_items": result.fu_details}
            print(json.dumps({"line": number, "input": line.rstrip(), **value, "cost": result.cost}))


if __name__ == "__main__":
    main(sys.argv[1])
