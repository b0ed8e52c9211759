"""mjai: one JSON event after another."""

from collections.abc import Callable, Iterator
from operator import sub
from typing import Any

from scorer.inputs.logs import records
from scorer.inputs.logs.play import HIDDEN, MAHJONG_SOUL, NAGASHI, TENHOU, RiichiPlay, out_of_turn
from scorer.inputs.logs.records import CORRECTION, STICK, Damage, DealStart, Log, LoggedDeal, Scores, number
from scorer.model.hand import SEAT_LETTERS
from scorer.model.phrases import later
from scorer.model.tiles import BY_NAME, EAST, mpsz
from scorer.text.language import tr

_TILES = {mpsz([tile]): tile for tile in range(EAST)} | {f"5{suit}r": BY_NAME[f"0{suit}"] for suit in "mps"}
_TILES |= {name: tile for tile, name in enumerate("ESWNPFC", EAST)} | {"?": HIDDEN}
_WINDS = {letter: wind for wind, letter in enumerate(SEAT_LETTERS)}
# Programs spell the reasons in many ways. Any other is worked out from the replay.
_DRAWS = {
    "nagashimangan": NAGASHI,
    "kyushukyuhai": "nine-terminals",
    "sufonrenta": "four-winds",
    "suchareach": "four-riichi",
    "sukaikan": "four-kongs",
    "sanchaho": "triple-ron",
}
_SANMA_TOTAL = 105_000
_OLDEST = later("This is the oldest mjai dialect, which deals with `haipai`. It lacks scores and ura dora.")


def read(events: Iterator[Any]) -> Iterator[Log]:
    log, play, idle = Log(), None, 0
    yield log
    for event in events:
        kind = event["type"]
        if (idle := 0 if kind in ("hora", "ryukyoku") else idle + 1) > records.MOST_EVENTS:
            raise records.too_many_events()
        if kind in _MOVES and play:
            _MOVES[kind](play, number(event["actor"], play.players), event)
        elif kind == "haipai" or (kind == "start_kyoku" and "tehais" not in event and "scores" not in event):
            raise Damage(tr(_OLDEST))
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
            play = RiichiPlay(start, map(_tiles, event["tehais"][: start.players]))
            play.deal.indicators += _shown([event["dora_marker"]])
            log.presets = (TENHOU[start.players], MAHJONG_SOUL[start.players])
            records.add_deal(log, play.deal)
        elif kind == "end_game" and play and play.deal.is_over:
            log.is_over, log.scores = True, _scores(event, "scores", play.players)
        elif kind in ("hora", "ryukyoku") and play:
            _end(play, event)
        elif kind == "dora" and play:
            play.deal.indicators += _shown([event["dora_marker"]])
        elif kind in _MOVES or kind in ("hora", "ryukyoku"):
            raise out_of_turn()


def _tiles(names: Any) -> list[int]:
    return [_TILES[name] for name in names]


def _shown(names: Any) -> list[int]:
    return [tile for tile in _tiles(names) if tile != HIDDEN]


def _scores(event: Any, key: str, players: int) -> Scores | None:
    return records.scores(event[key], players) if event.get(key) else None


def _start(event: Any, last: LoggedDeal | None) -> DealStart:
    sticks_left = last.start.sticks + len(last.declared) if last and not last.wins else 0
    players = 3 if _is_for_three(event) else 4
    place = _WINDS[event["bakaze"]], event["kyoku"] - 1, event["oya"]
    counters = event["honba"], event.get("kyotaku", sticks_left)
    return records.start(players, *place, *counters, _scores(event, "scores", players))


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
    points = number(event["hora_points"]) if event.get("hora_points") else None
    liable = number(event["pao"], play.players) if event.get("pao") is not None else None
    play.win(winner, loser, changes, points, liable)


def _end(play: RiichiPlay, event: Any) -> None:
    deal, after, changes = play.deal, _scores(event, "scores", play.players), _scores(event, "deltas", play.players)
    if event["type"] == "hora":
        _win(play, event, changes)
    else:
        said, reason = event.get("tenpais"), str(event.get("reason"))
        ready = [player for player in range(play.players) if said[player]] if said else None
        play.end_in_a_draw(CORRECTION if reason.lower().startswith("error") else _DRAWS.get(reason), changes, ready)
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
