"""A line of a game that is not notation, tried as speech."""

from collections.abc import Hashable

from scorer.game.events import ALSO, WIN, Line, at, parse_line
from scorer.game.table import Game
from scorer.inputs.speech.choice import Unheard, better_fault, hear, shown
from scorer.inputs.speech.folding import widened
from scorer.inputs.speech.lines import Lines
from scorer.inputs.speech.scene import Scene
from scorer.model.errors import GameError, HandError
from scorer.model.hand import SEAT_LETTERS
from scorer.notation.characters import plain
from scorer.text.display import how_read
from scorer.text.language import listed, sentences, tr


def _scene(game: Game, discarder: str = "") -> Scene:
    wind, deal = game.flow.round(game.state)
    counters = game.flow.counters(game.state)
    known = {"round": SEAT_LETTERS[wind], "deal": deal, "honba": counters.honba, "sticks": counters.sticks}
    known |= {} if counters.streak is None else {"streak": counters.streak}
    return Scene(game.rules, game.seating(game.state), {key: str(value) for key, value in known.items()}, discarder)


def spoken_lines(game: Game, pending: list[Line], number: int, text: str) -> list[Line]:
    """The notation, with what was said as its comment. `pending` is the last line, which `game` has yet to play."""
    now, earlier = game.after(pending), None
    wins = now.history[-1].wins if pending and pending[0].kind is WIN else []
    if wins and (discarder := wins[0].win.discarder) is not None:
        earlier = _scene(game, game.seating(game.state)[discarder])

    def parsed(lines: Lines) -> list[Line]:
        return [parse_line(number, f"{line}  # {text.strip()}", game.kinds) for line in lines]

    def trial(lines: Lines) -> Hashable:
        played = parsed(lines)
        if played[0].kind is not ALSO:
            return repr(now.tried(played).state)
        joined = game.after(pending + played)
        for fault in joined.faults:
            if fault.line == number:
                raise fault
        return repr(joined.state)

    refusal = _notations_refusal(game, pending, now, number, text)
    if refusal is None:
        return [parse_line(number, text, game.kinds)]
    try:
        heard = hear(widened(plain(text)).partition("#")[0].rstrip(), _scene(now), trial, earlier)
    except Unheard as fault:
        better = better_fault(refusal.fault, fault)
        stuck = "".join(text[(fault.column or 1) - 1 :].split()[:1])
        if any(refusal.message == tr(kind.advice) for kind in game.kinds.values() if kind.advice):
            better = refusal.fault  # it shows the line that was meant
        elif fault.column and fault.column < (refusal.column or 0) and stuck.isalpha():  # Ben loses 3900
            stranger = tr("`{name}` is not one of the players: {names}.", name=stuck, names=listed(game.players))
            better = HandError(refusal.code, stranger if fault.column == 1 else fault.message, fault.column)
        with at(number, text):
            raise refusal if better is refusal.fault else better from None
    if heard.fault:
        lacks_value = refusal.code == "tile-count"
        if lacks_value and (heard.fault.code != "missing" or len(text.split()) < 3):  # `Ben tsumo`
            raise refusal
        message = sentences(heard.fault.message, how_read(shown(heard.lines)))
        raise GameError(HandError(refusal.code if lacks_value else heard.fault.code, message), number, text)
    game.read_as[number] = heard.lines
    return parsed(heard.lines)


def _notations_refusal(game: Game, pending: list[Line], now: Game, number: int, text: str) -> GameError | None:
    try:
        line = parse_line(number, text, game.kinds)
        game.after([*pending, line]) if line.kind is ALSO else now.after([line])
    except GameError as refusal:
        return refusal
    return None
