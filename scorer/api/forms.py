"""The page's forms: from a game to what is asked, and from what was filled in to a line of notation."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from scorer.api.controls import (
    Choice,
    Control,
    Form,
    control_for,
    keypad,
    labelled,
    meld_controls,
    people,
    speech,
    usual_first,
    value_controls,
    way_control,
    word_controls,
)
from scorer.game.events import ALSO, BY_A_PLAYER, WIN
from scorer.game.open_game import OpenGame
from scorer.game.replay import Stopped
from scorer.game.sheet import moment_of, round_id
from scorer.game.stores import Shelf
from scorer.game.table import Game
from scorer.inputs.entries import one_hand
from scorer.model.amounts import tidy
from scorer.model.errors import GameError, HandError
from scorer.model.results import Refusal, Result
from scorer.model.waits import Waits
from scorer.notation.characters import plain
from scorer.notation.parser import split_field
from scorer.notation.words import Word
from scorer.regions.registry import all_rules
from scorer.rules.lines import ADJUST, FINAL, PENALTY, REPLACE, RESUME, LineKind
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import attempt
from scorer.scoring.outcomes import outcome_of, refusal_of
from scorer.scoring.reader import Reader
from scorer.scoring.settings import as_text
from scorer.scoring.waits import waits_of
from scorer.text.language import local_name, tr

Filled = Mapping[str, Sequence[str]]  # what a form sends

# By the form's value: a rank, its suit, and who gave the tile
_KONGS = {"concealed": "({0}{0}{0}{0}{1})", "added": "[{0}{0}{0}{1}+{0}{1}]", "fed": "[{0}{0}{0}{0}{1}@{2}]"}
_PAD_AMOUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24)


def _option_text(rules: RuleSet, name: str) -> str:
    value = rules.options[name]
    if value is None:  # the word that stands for no number, as in `chombo:mangan`
        return next(option.kind.example for option in rules.scoring.OPTIONS if option.name == name).rpartition("|")[2]
    return as_text(value)


def rule_choices(shelf: Shelf, for_hands: bool = False) -> list[Choice]:
    known = (each for each in all_rules() if each.scoring.SCORES_HANDS or not for_hands)
    return [*(Choice(each.name, local_name(each.preset.names)) for each in known), *people(shelf.house_rules())]


def changed_options(rules: RuleSet, fields: Filled) -> dict[str, str]:
    chosen = _keyed(fields).items()
    return {key: value for key, value in chosen if key in rules.options and value != _option_text(rules, key)}


def options_form(rules: RuleSet) -> Form:
    found = {}
    for option in rules.scoring.OPTIONS:
        control = control_for(rules, option.word, ())
        kind = "number" if control.type == "count" else control.type
        found[option.name] = control._replace(
            type=kind, choices=control.choices[1:], value=_option_text(rules, option.name)
        )
    return usual_first(found, rules.form.options)


def _seated(game: Game) -> list[Choice]:
    """In the same order all game, so that a thumb knows its way."""
    return people(game.players[player] for player in game.state.chairs)


def _in_play(game: Game) -> list[Choice]:
    out = [game.fields.seating[seat] for seat in game.flow.out(game.state)]
    return [each for each in _seated(game) if each.value not in out]


def _hand_form(game: Game, kind: LineKind, winner: str) -> Form:
    rules, flow = game.rules, game.flow
    players = _in_play(game)
    who = Control(
        "one", "name", tr("Who won?") if kind in (WIN, ALSO) else tr("Who?"), "", players, winner, is_needed=True
    )
    if kind not in (WIN, ALSO):
        values = value_controls(rules, flow, flow.SUPPLIED)
        short = tr("One tile short of a win.")
        return Form(
            [who, *(each._replace(help=short) if each.type == "hand" else each for each in values)],
            _own_words(game, kind),
        )
    way = way_control(players, "name")
    if kind is ALSO and game.history and (discarders := game.history[-1].parties.discarders):
        way = way._replace(value=f"from:{game.seating(game.history[-1].before)[discarders[0]]}")
    at_a_win = [word for word in flow.WORDS if word.name in rules.form.words.split()]
    words = word_controls(rules, (word for word in (*at_a_win, *rules.words) if word not in flow.SUPPLIED), players)
    return Form(
        [who, way, *value_controls(rules, flow, flow.SUPPLIED), *words.first],
        [*meld_controls(rules, _seated(game)), *words.more],
    )


def _own_words(game: Game, kind: LineKind) -> list[Control]:
    words = (word for word in kind.words if isinstance(word, Word) and word.name.isascii() and word.role != "option")
    return [control_for(game.rules, word, _seated(game)) for word in words]


def _tally(game: Game, kind: LineKind) -> list[Control]:
    flow, state = game.flow, game.state
    scores = [
        Control("number", f"key.{name}", name, value=str(tidy(score)), is_needed=True)
        for name, score in zip(game.players, state.scores, strict=True)
    ]
    now = flow.counters(state)._asdict()
    counted = [control_for(game.rules, word, ()) for word in (flow.AT_STAKE if kind is FINAL else flow.COUNTED)]
    counted = [
        each._replace(type="number", value=str(now.get(each.name.removeprefix("key.")) or 0))
        if each.type == "count"
        else each
        for each in counted
    ]
    if kind is FINAL:
        return [*scores, *counted]
    deals = (flow.moved_to(state, passes) for passes in range(flow.length() or flow.WINDS * flow.players))
    rounds = [Choice(each.round, each.name) for each in (moment_of(game, deal) for deal in deals)]
    return [Control("one", "key.round", tr("Round"), choices=rounds, value=round_id(game, state)), *counted, *scores]


def _line_form(game: Game, kind: LineKind, winner: str = "") -> Form:
    players = _seated(game)
    who = Control("one", "name", tr("Who?"), "", players, winner, is_needed=True)
    if kind is WIN or kind.shape == "named_hand":
        return _hand_form(game, kind, winner)
    if kind.shape == "payment":
        payers = [each._replace(unless=f"name={each.value}") for each in players]
        return Form(
            [
                who._replace(label=tr("Who won?")),
                Control("some", "key.from", tr("Who pays?"), tr("Leave them all off if everyone pays."), payers),
                Control("hidden", "else.from", value="tsumo"),
                Control("number", "unit.", tr("Each pays"), "", people(map(str, _PAD_AMOUNTS)), is_needed=True),
            ]
        )
    if kind.shape == "amounts":
        help = "" if kind is PENALTY else tr("The changes must add up to zero.")
        return Form(
            [
                Control("number", f"key.{name}", name, "" if at else help)
                for at, name in enumerate(game.fields.seating if kind.is_play else game.players)
            ]
        )
    if kind in (RESUME, FINAL):
        return Form(_tally(game, kind))
    own = _own_words(game, kind)
    by_shape = {
        "swap": [
            who._replace(label=tr("Who leaves?")),
            Control("text", "name.new", tr("Who sits down?"), is_needed=True),
        ],
        "one_name": [
            who._replace(label=tr(kind.title), choices=labelled(game.rules, kind.choices)) if kind.choices else who
        ],
        "names": [who._replace(type="some")],
        "kongs": [each._replace(is_needed=True) for each in meld_controls(game.rules, _in_play(game))],
    }
    if kind.shape == "win":
        return Form([*own, *meld_controls(game.rules, players)])
    return Form(by_shape.get(kind.shape, []), own)


class Offer(NamedTuple):
    """What may be entered next, beside a win."""

    kinds: Sequence[LineKind]
    may_join: bool  # the last line is a win on a discard, which another player may share


def offer(file: OpenGame) -> Offer:
    game = file.replayed().game
    flow, last = game.flow, game.history[-1:]
    kinds = [each for each in flow.lines if flow.allows(each.keyword) and game.kinds.get(each.keyword) is each]
    kinds = [each for each in kinds if each is not REPLACE or not flow.length()]
    may_join = flow.SEVERAL_WINNERS and any(each.line.kind is WIN and each.parties.discarders for each in last)
    return Offer([ADJUST, PENALTY] if game.state.finished else kinds, may_join)


def _game_before(file: OpenGame, number: int | None) -> Game | None:
    """A line is corrected among those who were playing then."""
    try:
        game = file.replayed().game
    except GameError as fault:
        if not isinstance(fault, Stopped):
            return None
        game = fault.game
    return next((game.before(each) for each in game.history if number in [own.number for own in each.lines]), game)


def entry_form(file: OpenGame, keyword: str, number: int | None, old: str, winner: str, said: str) -> tuple[str, Form]:
    """The title and the controls for a kind of line. It takes the place of line `number`, which says `old`."""
    if keyword == "remove" and old:
        return tr("Remove"), Form([])
    game = _game_before(file, number)
    kinds = [WIN, *game.flow.lines] if game else []
    if game and game.flow.SEVERAL_WINNERS:
        kinds.append(ALSO)
    kind = next((each for each in kinds if each.keyword == keyword), None)
    if game is None or kind is None:
        return tr("Say it"), Form([speech(said or old, game.players if game else ())])
    if kind is WIN:
        title, form = tr("A win"), _line_form(game, game.kinds[BY_A_PLAYER], winner)
    else:
        title, form = tr("Another winner") if kind is ALSO else tr(kind.title), _line_form(game, kind)
    form = _filled_in(form, old) if old else form
    tiles = keypad(game.rules, people(game.fields.seating))
    return title, form._replace(keypad=tiles, keyword="" if kind is WIN else keyword)


def calculated(rules: RuleSet, line: str) -> tuple[Result | Refusal, Waits | None]:
    """A hand with no game, and its waits if it is short of a win."""
    try:
        said = one_hand(Reader(rules, {}), line)
    except HandError as error:
        return refusal_of(error), None
    outcome = outcome_of(attempt(said.rules, said.hand), line)
    if not outcome.ok and outcome.error.code in ("tile-count", "not-a-win"):
        with suppress(HandError):
            return outcome, waits_of(said.rules, said.hand, line)
    return outcome, None


def _refilled(control: Control, words: list[str]) -> Control:
    kind, _, rest = control.name.partition(".")
    if control.type == "flag":
        return control._replace(is_on=control.value in words)
    if kind == "key" and control.type in ("one", "some", "count", "number", "text"):
        found = [value for key, value in map(split_field, words) if key == rest]
        if control.type == "some" and rest in words[1:]:  # with no names, it speaks of the winner
            found.append(words[1] if words[0] == ALSO.keyword else words[0])
    elif kind == "unit":
        found = [number for word in words if word.endswith(rest) and (number := word.removesuffix(rest)).isdecimal()]
    elif kind in ("name", "word", "value"):
        found = [word for word in words if word in (choice.value for choice in control.choices)]
    else:
        found = []
    return (
        control._replace(value=",".join(filter(None, found)) if control.type == "some" else found[0])
        if found
        else control
    )


def _filled_in(form: Form, line: str) -> Form:
    """Tiles are tapped again."""
    notation, _, note = line.partition("#")
    words = plain(notation).split()
    keys = {split_field(word)[0] for word in words}
    has_tiles = any(word[0].isdecimal() and word[-1] in "mpsz" for word in words[1:])
    mode = "tiles" if has_tiles else "patterns" if "as" in keys else "points" if "points" in keys else ""
    first = [
        each._replace(value=mode) if each.name == "mode" and mode else _refilled(each, words) for each in form.first
    ]
    more = [_refilled(each, words) for each in form.more]
    changed = [new for new, old in zip(more, form.more, strict=True) if new != old]
    notes = [Control("text", "note", tr("Note"), value=note.strip())] if note.strip() else []
    return Form([*first, *changed, *notes], [each for each in more if each not in changed])


def _filled(fields: Filled, prefix: str) -> Iterator[tuple[str, list[str]]]:
    """The fields of one kind that hold something, each by the rest of its name."""
    for name, values in fields.items():
        kind, _, rest = name.partition(".")
        if kind == prefix and (given := [value.strip() for value in values if value.strip()]):
            yield rest, given


def _first(fields: Filled, name: str) -> str:
    return next(iter(fields.get(name, ())), "")


def _plain(fields: Filled, prefix: str) -> list[str]:
    return [value for _, values in _filled(fields, prefix) for value in values]


def _kongs(fields: Filled) -> Iterator[str]:
    for row, (tile, *_) in _filled(fields, "kong-tile"):
        owner, (kind, _, feeder) = (
            _first(fields, f"kong-owner.{row}"),
            _first(fields, f"kong-kind.{row}").partition(":"),
        )
        yield f"{owner}:{_KONGS.get(kind, _KONGS['concealed']).format(tile[:-1], tile[-1], feeder)}"


def _own_melds(fields: Filled) -> Iterator[str]:
    """Those of a game's own, each row by the word that writes it, such as `egg.0`."""
    for row, (tiles, *_) in _filled(fields, "meld-tiles"):
        yield f"{_first(fields, f'meld-owner.{row}')}:{row.partition('.')[0]}:{tiles}"


def _keyed(fields: Filled) -> dict[str, str]:
    return {key: ",".join(values) for key, values in _filled(fields, "key")}


def line_of(fields: Filled) -> str:
    if "say" in fields:
        return _first(fields, "say").strip()
    keys = _keyed(fields)
    parts = [
        *_plain(fields, "keyword"),
        *_plain(fields, "name"),
        *_plain(fields, "hand"),
        *_kongs(fields),
        *_own_melds(fields),
        *(number + unit for unit, (number, *_) in _filled(fields, "unit")),
        *_plain(fields, "rest"),
        *_plain(fields, "value"),
        *_plain(fields, "word"),
        *(word for key, (word, *_) in _filled(fields, "else") if key not in keys),
        *(f"{key}:{value}" for key, value in keys.items()),
        *(f" # {note}".rstrip() for note in fields.get("note", ())),  # an empty one takes the line's comment away
    ]
    return " ".join(parts)
