"""mjai: one JSON event after another."""

from collections.abc import Callable, Iterator
from operator import sub
from typing import Any

from scorer.inputs.logs import records
from scorer.inputs.logs.play import HIDDEN, MAHJONG_SOUL, NAGASHI, TENHOU, RiichiPlay, out_of_turn
from scorer.inputs.logs.records import STICK, Damage, DealStart, Log, Recorded, Scores, number
from scorer.model.hand import SEAT_LETTERS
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


def read(events: Iterator[Any]) -> Iterator[Log]:
    log, play, idle = Log(), None, 0
    yield log
    for event in events:
        kind = event["type"]
        if (idle := 0 if kind in ("hora", "ryukyoku") else idle + 1) > records.MOST_EVENTS:
            raise records.too_many_events()
        if kind == "start_game":
            length = {0: "hanchan", 4: "east"}.get(event.get("kyoku_first"))
            log, play = Log((), {"length": length} if length else {}, records.names(event.get("names"))), None
            if event.get("aka_flag") is False:
                log.options["red-fives"] = "off"
            yield log
        elif kind == "start_kyoku":
            start = _start(event, play.sticks_left if play else 0)
            if log.is_over:
                yield (log := Log())
            play = RiichiPlay(start, map(_tiles, event["tehais"][: start.players]))
            play.deal.indicators += _shown([event["dora_marker"]])
            log.presets = (TENHOU[start.players], MAHJONG_SOUL[start.players])
            records.add_deal(log, play.deal)
        elif kind == "end_game" and play and play.deal.is_over:
            log.is_over, log.scores = True, _scores(event, "scores", play.players)
        elif kind in _MOVES:
            if not play:
                raise out_of_turn()
            _MOVES[kind](play, event)
        elif kind == "haipai":
            raise _oldest_dialect()


def _oldest_dialect() -> Damage:
    return Damage(tr("This is the oldest mjai dialect, which deals with `haipai`. It lacks scores and ura dora."))


def _tiles(names: Any) -> list[int]:
    return [_TILES[name] for name in names]


def _shown(names: Any) -> list[int]:
    return [tile for tile in _tiles(names) if tile != HIDDEN]


def _scores(event: Any, key: str, players: int) -> Scores | None:
    return records.scores(event[key], players) if event.get(key) else None


def _start(event: Any, sticks_left: int) -> DealStart:
    if "tehais" not in event and "scores" not in event:
        raise _oldest_dialect()
    players = 3 if _is_for_three(event) else 4
    place = _WINDS[event["bakaze"]], event["kyoku"] - 1, event["oya"]
    counters = event["honba"], event.get("kyotaku", sticks_left)
    return records.start(players, *place, *counters, _scores(event, "scores", players))


def _is_for_three(event: Any) -> bool:
    """Some programs keep a fourth chair, with no points and no tiles to show."""
    fourth, scores = event["tehais"][3:], event.get("scores") or []
    total = sum(scores[:3]) + STICK * event.get("kyotaku", 0)
    return not any(fourth) or (not _shown(fourth[0]) and total == _SANMA_TOTAL and not any(scores[3:]))


def _win(play: RiichiPlay, event: Any) -> None:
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
    play.win(winner, loser, Recorded(_scores(event, "deltas", play.players), points), liable)
    _find_start(play, event)


def _draw(play: RiichiPlay, event: Any) -> None:
    said, reason, changes = event.get("tenpais"), str(event.get("reason")), _scores(event, "deltas", play.players)
    if reason.lower().startswith("error"):  # a bot broke a rule
        play.end_in_a_correction(changes or (0,) * play.players)
    else:
        ready = [player for player in range(play.players) if said[player]] if said else None
        play.end_in_a_draw(_DRAWS.get(reason), changes, ready)
    _find_start(play, event)


def _find_start(play: RiichiPlay, event: Any) -> None:
    """The full dialect gives scores only after a hand, but an excerpt needs those before it."""
    deal, after, changes = play.deal, _scores(event, "scores", play.players), _scores(event, "deltas", play.players)
    if deal.start.scores is None and deal.start.label != "E1" and after and changes:
        before = records.with_sticks(map(sub, after, changes), deal.declared)
        deal.start = deal.start._replace(scores=before)


def _actor(play: RiichiPlay, event: Any) -> int:
    return number(event["actor"], play.players)


_MOVES: dict[str, Callable[[RiichiPlay, Any], None]] = {
    "tsumo": lambda play, event: play.draw(_actor(play, event), _TILES[event["pai"]]),
    "dahai": lambda play, event: play.discard(_actor(play, event), _TILES[event["pai"]]),
    "ankan": lambda play, event: play.concealed_kong(_actor(play, event), _tiles(event["consumed"])),
    "kakan": lambda play, event: play.added_kong(_actor(play, event), _TILES[event["pai"]]),
    "pon": lambda play, event: play.call(_actor(play, event), _tiles(event["consumed"])),
    "kita": lambda play, event: play.north(_actor(play, event)),
    "reach": lambda play, event: play.declare(_actor(play, event)),
    "dora": lambda play, event: play.deal.indicators.extend(_shown([event["dora_marker"]])),
    "hora": _win,
    "ryukyoku": _draw,
}
_MOVES |= {"chi": _MOVES["pon"], "daiminkan": _MOVES["pon"], "nukidora": _MOVES["kita"]}
