"""Mend the names in a log into ones that a game file can hold."""

import re
from itertools import count

from scorer.game.header import RESERVED
from scorer.inputs.logs.records import Log
from scorer.model.records import UNSAFE
from scorer.notation.characters import MAX_DIGITS, plain, with_joiners
from scorer.notation.values import player_key

_LONGEST = 40
_NOT_IN_A_NAME = re.compile(rf'(?:[ ,、:=@#+\[\]()";\ufffd]|{UNSAFE})+')
_DIGIT_TOO_MANY = re.compile(f"([0-9]{{{MAX_DIGITS}}})(?=[0-9])")
# A player would take these from the `resume` line.
_WORDS = ("resume", "round", "honba", "sticks")


def player_names(log: Log, players: int) -> list[str]:
    """A name that needs no mending is kept, whoever comes before it."""
    given = [log.name(player) for player in range(players)]
    mended = [_mended(name) or "ABCD"[player] for player, name in enumerate(given)]
    taken, clashing = {*RESERVED, *_WORDS}, []
    for player in sorted(range(players), key=lambda player: mended[player] != given[player]):
        clashing += [player] * (player_key(mended[player]) in taken)
        taken.add(player_key(mended[player]))
    for player in clashing:
        numbered = (f"{mended[player]}-{number}" for number in count(2))
        mended[player] = next(name for name in numbered if player_key(name) not in taken)
        taken.add(player_key(mended[player]))
    return mended


def _mended(name: str) -> str:
    bare = plain(name := name[:_LONGEST])
    mended = "_".join(filter(None, _NOT_IN_A_NAME.split(bare)))
    mended = re.sub("^>", "_>", _DIGIT_TOO_MANY.sub(r"\1_", mended))  # `from:>` is no word
    is_sound = bare and mended == bare and not name.isascii()
    return with_joiners(name, 0, len(bare)) if is_sound else mended  # which keeps an emoji whole
