"""The JSON of tenhou.net/6, in which Mahjong Soul's games are exported too."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from scorer.inputs.logs import records
from scorer.inputs.logs.records import MAHJONG_SOUL, TENHOU, Damage, DealStart, Log, LoggedDeal, RiichiPlay, number
from scorer.model.tiles import KIND, KINDS, RED_FIVES
from scorer.text.language import phrase, tr

_TILES = {kind // 9 * 10 + kind % 9 + 11: kind for kind in KINDS} | dict(enumerate(RED_FIVES, 51))
_JUST_DRAWN = 60
_MARKED = re.compile(r"((?:[0-9]{2}){0,3})([cpmrakf])((?:[0-9]{2}){1,4})")
_MAHJONG_SOUL = re.compile("[の之][間间]|Room|Friendly|Casual|Tour?nament|友人|大会戦|交流戦|比[赛賽]|休[闲閒閑]")
_TENHOU_ROOM = re.compile("[三四]?.?[東南].{0,4}")
_WIN, _UNFINISHED = "和了", "不明"
_EMPTY_WALL = ("流局", "全員聴牌", "全員不聴")
_MOST_TRIES = 5000  # at the order of play; a real hand takes about 80


class _Action(NamedTuple):
    letter: str  # none for a plain draw or discard
    tile: int  # the one after the letter
    others: tuple[int, ...] = ()
    place: int = 0  # of the letter among the tiles


class _Turn(NamedTuple):
    take: _Action
    give: _Action | None
    discarded: int | None  # the kind; None where the player goes again, or the hand ends
    called: tuple[int, int] | None = None  # the feeder and the kind, where the turn starts with a call


_NO_MORE = _Turn(_Action("", 0), None, None, (-1, -1))


def read(objects: Iterator[Any]) -> Iterator[Log]:
    """Objects that go on where the last left off are one game."""
    log = Log()
    for game in objects:
        names, rule = records.names(game.get("name")), game.get("rule") or {}
        for count, hand in enumerate(game["log"], 1):
            with records.located(phrase("hand {number}", number=count)):
                start = _start(hand)
                if count == 1 and not (log.deals and names == log.names and _follows(start, log.deals[-1])):
                    yield (log := _new_log(names, rule, start.players))
                is_unfinished = hand[-1][:1] in ([], [_UNFINISHED])  # and so its moves need not make sense
                deal = LoggedDeal(start) if is_unfinished else _played(hand, start).deal
                records.add_deal(log, deal, may_be_unfinished=True)
        if game["log"] and game.get("sc"):
            records.add_ending(log, game["sc"], start.players)


def _follows(start: DealStart, last: LoggedDeal) -> bool:
    now, before = ((each.wind, each.number, each.honba) for each in (start, last.start))
    return now > before or (now == before and not last.is_over)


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


def _start(hand: Any) -> DealStart:
    players = 4 if len(hand) > 14 and hand[13] else 3
    round, honba, sticks = hand[0]
    wind, dealer = divmod(round, 4)
    return records.start(players, wind, dealer, dealer, honba, sticks, records.scores(hand[1], players))


def _move(item: int | str) -> _Action:
    if not isinstance(item, str):
        return _Action("", _TILES[item])
    if not (found := _MARKED.fullmatch(item)):
        raise Damage(records.MALFORMED)
    digits, place = found[1] + found[3], len(found[1]) // 2
    others = [_TILES[int(digits[start : start + 2])] for start in range(0, len(digits), 2)]
    return _Action(found[2], others.pop(place), tuple(others), place)


@lru_cache(maxsize=16384)
def _turn(player: int, players: int, taken: int | str, given: int | str | None) -> _Turn:
    given = taken if given == _JUST_DRAWN else f"r{taken}" if given == f"r{_JUST_DRAWN}" else given
    take, give = _move(taken), None if given is None else _move(given)
    step = (-1, 2, 1, 1)[take.place]
    feeder = (player + step) % 4
    if feeder == players:  # the empty chair: this export counts in threes
        feeder = (player + step) % 3
    discarded = KIND[give.tile] if give and give.letter in ("", "r") else None
    return _Turn(take, give, discarded, (feeder, KIND[take.tile]) if take.letter else None)


def _turns(player: int, players: int, takes: Any, discards: Any) -> Iterator[_Turn]:
    given = [item for item in reversed(discards) if item != 0]  # 0 follows an open kong
    for item in takes:
        is_kong = isinstance(item, str) and "m" in item
        yield _turn(player, players, item, given.pop() if given and not is_kong else None)
    if given:
        raise Damage(records.MALFORMED)


def _played(hand: Any, start: DealStart) -> RiichiPlay:
    players, (ending, *details) = start.players, hand[-1]
    lists = [hand[4 + 3 * player : 7 + 3 * player] for player in range(players)]
    play = RiichiPlay(start, ([_TILES[code] for code in dealt] for dealt, _, _ in lists))
    play.deal.indicators, play.deal.ura = ([_TILES[code] for code in codes] for codes in hand[2:4])
    turns = [list(_turns(player, players, own[1], own[2])) for player, own in enumerate(lists)]
    coming, last = list(map(iter, turns)), details[1][1] if ending == _WIN else None
    for player in _order_of(turns, start.dealer, last):
        _play_turn(play, player, next(coming[player]))
    if ending == _WIN:
        for changes, said in zip(details[::2], details[1::2], strict=True):
            winner, loser, *liable = (number(each, players) for each in said[:3])  # the details may stop at the loser
            points = re.search(r"(?<![0-9-])([0-9]{1,7})点$", str(said[3])) if said[3:] and winner != loser else None
            paid = records.scores(changes, players)
            play.win(winner, loser, paid, int(points[1]) if points else 0, liable[0] if liable else None)
    else:
        ready = {"全員聴牌": range(players), "全員不聴": range(0)}.get(ending)
        kind = records.EMPTY_WALL if ending in _EMPTY_WALL else records.DRAW_NAMED.get(ending)
        play.end_in_a_draw(kind, records.scores(details and details[0], players), ready)
    return play


def _play_turn(play: RiichiPlay, player: int, turn: _Turn) -> None:
    if turn.called:
        play.call(player, turn.take.others)
    else:
        play.draw(player, turn.take.tile)
    if not (give := turn.give):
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
        raise Damage(records.MALFORMED)


def _order_of(turns: Sequence[Sequence[_Turn]], dealer: int, last: int | None) -> list[int]:
    """The player of each turn, which the log does not store. `last` is who had the final one, if that is known."""
    total, players, taken = sum(map(len, turns)), len(turns), [0] * len(turns)
    calls = {turn.called for own in turns for turn in own}
    turns = [[*own, _NO_MORE] for own in turns]
    order: list[int] = []
    choices = [[dealer] if turns[dealer][0] is not _NO_MORE else []]  # for each turn, who is yet to be tried, best last
    for _ in range(_MOST_TRIES):
        if choices[-1]:
            order.append(player := choices[-1].pop())
            kind = turns[player][taken[player]].discarded
            taken[player] += 1
            if len(order) == total and last in (None, player):
                return order
            drawer = player if kind is None else (player + 1) % players
            choices.append([] if turns[drawer][taken[drawer]].called else [drawer])
            if (player, kind) in calls:
                callers = [each for each in range(players) if turns[each][taken[each]].called == (player, kind)]
                choices[-1] += sorted(callers, key=lambda each: turns[each][taken[each]].take.letter != "c")
        elif order:  # a feeder can discard one tile twice, so a call may have been placed too early
            choices.pop()
            taken[order.pop()] -= 1
        else:
            break
    raise Damage(tr("The players' draws and discards fit no order of play."))
