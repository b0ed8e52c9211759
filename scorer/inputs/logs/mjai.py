"""mjai: one JSON event after another."""

from collections.abc import Callable, Iterator
from operator import sub
from typing import Any

from scorer.inputs.logs import records
from scorer.inputs.logs.records import CORRECTION, HIDDEN, STICK, Damage, Log, RiichiPlay, Scores, number
from scorer.model.hand import SEAT_LETTERS
from scorer.model.tiles import BY_NAME, EAST, mpsz
from scorer.text.language import phrase

_TILES = {mpsz([tile]): tile for tile in range(EAST)} | {f"5{suit}r": BY_NAME[f"0{suit}"] for suit in "mps"}
_TILES |= {name: tile for tile, name in enumerate("ESWNPFC", EAST)} | {"?": HIDDEN}
_WINDS = {letter: wind for wind, letter in enumerate(SEAT_LETTERS)}
_SANMA_TOTAL = 105_000
_OLDEST = phrase("This is the oldest mjai dialect, which deals with `haipai`. It lacks scores and ura dora.")


def read(events: Iterator[Any]) -> Iterator[Log]:
    log, play, idle = Log(), None, 0
    yield log
    for event in events:
        kind = event["type"]
        if (idle := 0 if kind in ("hora", "ryukyoku") else idle + 1) > records.MOST_EVENTS:
            raise Damage(records.TOO_MANY_EVENTS)
        if kind in _MOVES and play:
            _MOVES[kind](play, number(event["actor"], play.players), event)
        elif kind == "haipai" or (kind == "start_kyoku" and "tehais" not in event and "scores" not in event):
            raise Damage(_OLDEST)
        elif kind == "start_game":
            length = {0: "hanchan", 4: "east"}.get(event.get("kyoku_first"))
            log, play = Log((), {"length": length} if length else {}, records.names(event.get("names"))), None
            if event.get("aka_flag") is False:
                log.options["red-fives"] = "off"
            yield log
        elif kind == "start_kyoku":
            start = _start(event, play.deal if play else None)
            if log.is_over:
                yield (log := Log())
            play = RiichiPlay(start, map(_tiles, event["tehais"][: start.players]), _shown([event["dora_marker"]]))
            log.presets = (records.TENHOU[start.players], records.MAHJONG_SOUL[start.players])
            records.add_deal(log, play.deal)
        elif kind == "end_game" and play and play.deal.is_over:
            log.is_over, log.scores = True, records.scores(event.get("scores"), play.players)
        elif kind in ("hora", "ryukyoku") and play:
            _end(play, event)
        elif kind == "dora" and play:
            play.deal.indicators += _shown([event["dora_marker"]])
        elif kind in _MOVES or kind in ("hora", "ryukyoku"):
            raise Damage(records.OUT_OF_TURN)


def _tiles(names: Any) -> list[int]:
    return [_TILES[name] for name in names]


def _shown(names: Any) -> list[int]:
    return [tile for tile in _tiles(names) if tile != HIDDEN]


def _start(event: Any, last: records.LoggedDeal | None) -> records.DealStart:
    sticks_left = last.start.sticks + len(last.declared) if last and not last.wins else 0
    players = 3 if _is_for_three(event) else 4
    place = _WINDS[event["bakaze"]], event["kyoku"] - 1, event["oya"]
    counters = event["honba"], event.get("kyotaku", sticks_left)
    return records.start(players, *place, *counters, records.scores(event.get("scores"), players))


def _is_for_three(event: Any) -> bool:
    """Some programs keep a fourth chair, with no points and no tiles to show."""
    fourth, scores = event["tehais"][3:], event.get("scores") or []
    total = sum(scores[:3]) + STICK * event.get("kyotaku", 0)
    return not any(fourth) or (not _shown(fourth[0]) and total == _SANMA_TOTAL and not any(scores[3:]))


def _win(play: RiichiPlay, event: Any, changes: Scores | None) -> None:
    winner, loser = (number(event[key], play.players) for key in ("actor", "target"))
    if play.tile == HIDDEN and "pai" in event:
        play.tile = _TILES[event["pai"]]
    if HIDDEN in play.hands[winner] and (shown := _tiles(event.get("hora_tehais") or ())):
        tiles = [*shown, play.tile] if winner == loser and len(shown) % 3 == 1 else shown
        if len(tiles) == len(play.hands[winner]):
            play.hands[winner] = tiles
    play.deal.ura = _shown(event.get("ura_markers") or event.get("uradora_markers") or ()) or play.deal.ura
    liable = number(event["pao"], play.players) if event.get("pao") is not None else None
    play.win(winner, loser, changes, number(event.get("hora_points") or 0), liable)


def _end(play: RiichiPlay, event: Any) -> None:
    deal = play.deal
    after, changes = (records.scores(event.get(key), play.players) for key in ("scores", "deltas"))
    if event["type"] == "hora":
        _win(play, event, changes)
    else:
        said, reason = event.get("tenpais"), str(event.get("reason"))
        ready = [player for player in range(play.players) if said[player]] if said else None
        # Programs spell the reasons in many ways. One that is not known is worked out from the replay.
        kind = CORRECTION if reason.lower().startswith("error") else records.DRAW_NAMED.get(reason)
        play.end_in_a_draw(kind, changes, ready)
    # The full dialect gives scores only after a hand, but an excerpt needs those before it.
    if deal.start.scores is None and deal.start.label != "E1" and after and changes:
        deal.start = deal.start._replace(scores=records.with_sticks(map(sub, after, changes), deal.declared))


_MOVES: dict[str, Callable[[RiichiPlay, int, Any], None]] = {
    "tsumo": lambda play, actor, event: play.draw(actor, _TILES[event["pai"]]),
    "dahai": lambda play, actor, event: play.discard(actor, _TILES[event["pai"]]),
    "pon": lambda play, actor, event: play.call(actor, _tiles(event["consumed"])),
    "ankan": lambda play, actor, event: play.concealed_kong(actor, _tiles(event["consumed"])),
    "kakan": lambda play, actor, event: play.added_kong(actor, _TILES[event["pai"]]),
    "kita": lambda play, actor, _: play.north(actor),
    "reach": lambda play, actor, _: play.declare(actor),
}
_MOVES |= {"chi": _MOVES["pon"], "daiminkan": _MOVES["pon"], "nukidora": _MOVES["kita"]}
