"""The JSON of tenhou.net/6, in which Mahjong Soul's games are exported too."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from scorer.inputs.logs import damage
from scorer.inputs.logs.damage import Damage, malformed, number
from scorer.inputs.logs.draws import EMPTY_WALL, NAGASHI, end_in_a_draw
from scorer.inputs.logs.json_values import value_at
from scorer.inputs.logs.records import Log, Recorded, Start
from scorer.inputs.logs.riichi import MAHJONG_SOUL, TENHOU, RiichiPlay
from scorer.inputs.logs.turn_order import Turn, order_of
from scorer.model.tiles import KIND, KINDS, RED_FIVES
from scorer.text.language import phrase

_TILES = {kind // 9 * 10 + kind % 9 + 11: kind for kind in KINDS} | dict(enumerate(RED_FIVES, 51))
_JUST_DRAWN = 60
_MARKED = re.compile(r"((?:[0-9]{2}){0,3})([cpmrakf])((?:[0-9]{2}){1,4})")
_MAHJONG_SOUL = re.compile("[の之][間间]|Room|Friendly|Tournament|友人|大会戦|比[赛賽][场場]")
_TENHOU_ROOM = re.compile("[三四]?.?[東南].{0,4}")
_WIN = "和了"
_ALL_READY = {"全員聴牌": True, "全員不聴": False}
_DRAWS = dict.fromkeys(["流局", *_ALL_READY], EMPTY_WALL) | {
    "流し満貫": NAGASHI,
    "九種九牌": "nine-terminals",
    "四家立直": "four-riichi",
    "四風連打": "four-winds",
    **dict.fromkeys(["四槓散了", "四開槓"], "four-kongs"),
    **dict.fromkeys(["三家和了", "三家和"], "triple-ron"),
}
_MOST_TURNS = 100  # of one player


class _Move(NamedTuple):
    letter: str  # none for a plain draw or discard
    tile: int  # the one after the letter
    others: tuple[int, ...] = ()
    place: int = 0  # of the letter among the tiles


_Played = tuple[_Move, _Move | None, Turn]  # what a player took and gave


def read(objects: Iterator[Any]) -> Iterator[Log]:
    """Objects that go on where the last left off are one game."""
    log = Log()
    for game in objects:
        names, rule = damage.names(game.get("name")), game.get("rule") or {}
        if not game["log"]:
            raise malformed()
        for count, hand in enumerate(game["log"], 1):
            with damage.located(phrase("hand {number}", number=count)):
                start = _start(hand)
                is_next = log.deals and names == log.names and start.follows(log.deals[-1].start)
                if count == 1 and not is_next:
                    yield (log := _new_log(names, rule, start.players))
                damage.add_deal(log, _played(hand, start).deal)
        if ending := game.get("sc"):
            log.scores = damage.scores(ending[::2], start.players)
            log.results, log.is_over = damage.results(ending[1::2], start.players), True


def salvaged(text: str) -> dict[str, Any]:
    """The whole hands of an object that is cut or garbled, with its names and rules if they survive."""
    game: dict[str, Any] = {"log": []}
    for key in ("name", "rule"):
        if found := re.search(rf'"{key}"\s*:\s*', text):
            with suppress(ValueError, Damage):
                game[key] = value_at(text, found.end())[0]
    found, comma = re.search(r'"log"\s*:\s*\[\s*', text), re.compile(r"\s*,\s*")
    with suppress(ValueError, Damage):
        while found and len(game["log"]) < damage.MOST_HANDS:
            hand, end = value_at(text, found.end())
            game["log"].append(hand)
            found = comma.match(text, end)
    return game


def _new_log(names: list[str], rule: Any, players: int) -> Log:
    room, options = rule.get("disp") or "", {}
    if length := re.search("(南|South)|東|东|East", room):
        options["length"] = "hanchan" if length[1] else "east"
    if (reds := [rule[key] for key in ("aka", "aka51", "aka52", "aka53") if key in rule]) and not any(reds):
        options["red-fives"] = "off"
    if _MAHJONG_SOUL.search(room):
        return Log((MAHJONG_SOUL[players],), options, names)
    if not _TENHOU_ROOM.fullmatch(room):
        return Log((TENHOU[players], MAHJONG_SOUL[players]), options, names)
    return Log((TENHOU[players],), options if "喰" in room else options | {"open-tanyao": "off"}, names)


def _start(hand: Any) -> Start:
    players = 4 if len(hand) > 14 and hand[13] else 3
    round, honba, sticks = hand[0]
    wind, dealer = divmod(round, 4)
    return damage.start(players, wind, dealer, dealer, honba, sticks, damage.scores(hand[1], players))


def _move(item: int | str) -> _Move:
    if not isinstance(item, str):
        return _Move("", _TILES[item])
    if not (found := _MARKED.fullmatch(item)):
        raise malformed()
    digits, place = found[1] + found[3], len(found[1]) // 2
    others = [_TILES[int(digits[start : start + 2])] for start in range(0, len(digits), 2)]
    return _Move(found[2], others.pop(place), tuple(others), place)


@lru_cache(maxsize=8192)
def _turn(taken: int | str, given: int | str | None) -> _Played:
    """The feeder of the `Turn` is left to the caller."""
    take = _move(taken)
    given = taken if given == _JUST_DRAWN else f"r{taken}" if given == f"r{_JUST_DRAWN}" else given
    give = None if given is None else _move(given)
    return take, give, Turn(None, take.letter == "c", KIND[give.tile] if give and give.letter in ("", "r") else None)


def _turns(player: int, players: int, takes: Any, discards: Any) -> Iterator[_Played]:
    given = [item for item in reversed(discards) if item != 0]  # 0 follows an open kong
    for item in takes[:_MOST_TURNS]:
        if not isinstance(item, str):
            yield _turn(item, given.pop() if given else None)
            continue
        take, give, turn = _turn(item, given.pop() if given and "m" not in item else None)
        step = (-1, 2, 1, 1)[take.place]
        feeder = (player + step) % 4
        if feeder == players:  # the empty chair: this export counts in threes
            feeder = (player + step) % 3
        yield take, give, turn._replace(called=(feeder, KIND[take.tile]))
    if given or len(takes) > _MOST_TURNS:
        raise malformed()


def _played(hand: Any, start: Start) -> RiichiPlay:
    players, (ending, *details) = start.players, hand[-1]
    lists = [hand[4 + 3 * player : 7 + 3 * player] for player in range(players)]
    play = RiichiPlay(start, ([_TILES[code] for code in dealt] for dealt, _, _ in lists))
    play.deal.indicators, play.deal.ura = ([_TILES[code] for code in codes] for codes in hand[2:4])
    turns = [list(_turns(player, players, own[1], own[2])) for player, own in enumerate(lists)]
    coming, last = list(map(iter, turns)), details[1][1] if ending == _WIN else None
    for player in order_of([[turn for _, _, turn in own] for own in turns], start.dealer, last):
        take, give, _ = next(coming[player])
        _play_turn(play, player, take, give)
    if ending == _WIN:
        for changes, (winner, loser, liable, *worth) in zip(details[::2], details[1::2], strict=True):
            points = re.search(r"(?<![0-9-])([0-9]{1,7})点$", str(worth[0])) if worth and winner != loser else None
            recorded = Recorded(damage.scores(changes, players), int(points[1]) if points else None)
            play.win(number(winner, players), number(loser, players), recorded, number(liable, players))
    else:
        ready = range(players * _ALL_READY[ending]) if ending in _ALL_READY else None
        changes = damage.scores(details[0], players) if details and details[0] else None
        end_in_a_draw(play, _DRAWS.get(ending), changes, ready)
    return play


def _play_turn(play: RiichiPlay, player: int, take: _Move, give: _Move | None) -> None:
    if take.letter:
        play.call(player, take.others)
    else:
        play.draw(player, take.tile)
    if not give:
        return
    if give.letter == "r":
        play.declare(player)
    if give.letter in ("", "r"):
        play.discard(player, give.tile)
    elif give.letter == "a":
        play.concealed_kong(player, (give.tile, *give.others))
    elif give.letter == "k":
        play.added_kong(player, give.tile)
    elif give.letter == "f":
        play.north(player)
    else:
        raise malformed()
