"""A line of a game that is not notation, tried as speech."""

from collections.abc import Hashable

from scorer.game.events import ALSO, BY_A_KONG, WIN, Line, likely_meant, parse_line
from scorer.game.table import Game
from scorer.inputs.entries import PartlyHeard, notation_or_speech
from scorer.inputs.speech.choice import Heard, Unheard, hear, shown
from scorer.inputs.speech.folding import widened
from scorer.inputs.speech.scene import Scene
from scorer.inputs.speech.wins import Lines
from scorer.model.amounts import Amount
from scorer.model.errors import GameError, HandError
from scorer.model.hand import SEAT_LETTERS
from scorer.model.phrases import later
from scorer.notation.characters import plain
from scorer.notation.game_lines import first_field, starts_with_a_kong
from scorer.notation.values import player_key
from scorer.scoring.reader import placed_in
from scorer.text.display import how_read, with_spaced_names
from scorer.text.language import sentences, tr

_NOT_UNDERSTOOD = later("`{word}` is not understood here. Say it another way, or write the line in notation.")


def _seating(game: Game, said: str) -> tuple[str, ...]:
    """A guest who is named stands for the seat's owner."""
    named = {seat: name for name, seat in game.fields.guests.items() if player_key(name) in player_key(said)}
    return tuple(named.get(seat, name) for seat, name in enumerate(game.fields.seating))


def _scene(game: Game, said: str, discarder: int | None = None) -> Scene:
    (wind, deal), seating = game.flow.round(game.state), _seating(game, said)
    counters = game.flow.counters(game.state)
    known = {"round": SEAT_LETTERS[wind], "deal": deal, "honba": counters.honba, "sticks": counters.sticks}
    known |= {} if counters.streak is None else {"streak": counters.streak}
    words = {key: str(value) for key, value in known.items()}
    kongs = [entry.kong for entry in game.state.kongs]
    return Scene(game.rules, seating, words, "" if discarder is None else seating[discarder], kongs)


class _Said:
    """`pending` is the last line, which `game` has yet to play."""

    def __init__(self, game: Game, pending: list[Line], number: int, text: str) -> None:
        self._game, self._pending, self._number, self._text = game, pending, number, text
        self._now = game.after(pending)
        self.words = widened(game.kinds.joined(plain(text))).partition("#")[0].rstrip()
        self._is_advised = False  # whether the notation's refusal shows the line that was meant

    def parsed(self, lines: Lines) -> list[Line]:
        return [parse_line(self._number, f"{line}  # {self._text.strip()}", self._game.kinds) for line in lines]

    def _played(self, lines: list[Line]) -> Game:
        return self._game.after(self._pending + lines) if lines[0].kind is ALSO else self._now.after(lines)

    def written(self) -> None:
        kinds, text = self._game.kinds, self._text
        try:
            line = parse_line(self._number, text, kinds)
        except GameError as refusal:
            kind = kinds.get(BY_A_KONG if starts_with_a_kong(text) else first_field(text), WIN)
            self._is_advised = bool(likely_meant(plain(text), kind, kinds).advice)
            raise (refusal if self._is_advised else self._first_fault(refusal)) from None
        self._played([line])

    def _first_fault(self, refusal: GameError) -> GameError:
        """The grammar stops at the number in `Ben loses 3900`, but the trouble is the word before it."""
        start = self._text[: (refusal.column or 1) - 1]
        try:
            if start.endswith(" ") and start.replace(" ", "").isalpha():
                self._played([parse_line(self._number, start, self._game.kinds)])
        except GameError as earlier:
            if earlier.code == "unknown-word" and (column := earlier.column):
                word = start[column - 1 :].split()[0]
                message = tr(_NOT_UNDERSTOOD, word=word) if column > 1 else earlier.message
                return GameError(HandError(refusal.code, message, column), self._number, self._text)
        return refusal

    def _trial(self, lines: Lines) -> Hashable:
        after = self._played(self.parsed(lines))
        for fault in after.faults:
            if fault.line == self._number:
                raise fault
        return repr(after.state)

    def _changes(self, lines: Lines) -> list[Amount]:
        after = self._played(self.parsed(lines))
        return [new - old for new, old in zip(after.scores(after.state), after.scores(self._now.state), strict=True)]

    def heard(self) -> Heard:
        said = self.words
        wins = self._now.history[-1].wins if self._pending and self._pending[0].kind is WIN else []
        discarder = wins[0].win.discarder if wins else None
        earlier = None if discarder is None else _scene(self._game, said, discarder)
        try:
            heard = hear(said, _scene(self._now, said)._replace(changes=self._changes), self._trial, earlier)
        except Unheard as fault:
            if self._is_advised:
                fault.last_word = 0
            raise
        return heard._replace(is_one_word=len(said.split()) < 3)  # beside the name, as in `Ben tsumo`


def spoken_lines(game: Game, pending: list[Line], number: int, text: str) -> list[Line]:
    """The notation, with what was said as its comment."""
    said = _Said(game, pending, number, text)
    try:
        found = notation_or_speech(said.written, said.heard, lambda heard: heard, lambda _: True)
    except HandError as fault:
        # The line itself is better left as it was typed.
        offer = fault.offer if isinstance(fault, Unheard) and fault.offer != said.words.strip() else ""
        column = fault.column if isinstance(fault, GameError) else placed_in(text, fault).column
        message = with_spaced_names(fault.message, game.players)
        raise GameError(PartlyHeard(fault.code, message, column, offer), number, text) from None
    if found is None:
        return [parse_line(number, text, game.kinds)]
    if found.fault:
        message = sentences(found.fault.message, how_read(shown(found.lines)))
        raise GameError(HandError(found.fault.code, message), number, text)
    game.read_as[number] = found.lines
    return said.parsed(found.lines)
