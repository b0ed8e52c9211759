"""The page's forms: what is asked for each kind of line, at one place in a game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from scorer.api.controls import (
    Choice,
    Control,
    Form,
    as_number,
    control_for,
    keypad,
    labelled,
    meld_controls,
    people,
    shown_melds,
    speech,
    usual_first,
    value_controls,
    way_control,
    word_controls,
)
from scorer.api.filling import Filled, Speller, filled_in, keyed
from scorer.game.events import ALSO, BY_A_PLAYER, PLAYERS, WIN, Line, parse_line
from scorer.game.open_game import OpenGame
from scorer.game.replay import Stopped
from scorer.game.sheet import moment_of, round_id
from scorer.game.stores import Shelf
from scorer.game.table import Game, Played
from scorer.inputs.entries import one_hand
from scorer.model.advice import Waits
from scorer.model.amounts import tidy
from scorer.model.errors import GameError, HandError
from scorer.model.hand import KONGS
from scorer.model.results import Refusal, Result
from scorer.model.sheet import POT
from scorer.notation.words import CHANKAN, Word
from scorer.regions.registry import all_rules
from scorer.rules.lines import DRAW, FINAL, NET, OWN_FEE, PENALTY, RESUME, LineKind
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import attempt
from scorer.scoring.outcomes import outcome_of, refusal_of
from scorer.scoring.reader import Reader, as_text
from scorer.scoring.waits import waits_of
from scorer.text.language import local_name, tr

__all__ = ["RuleSet"]  # beside what is defined here

_PAD_AMOUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24)


def _option_text(rules: RuleSet, name: str) -> str:
    value = rules.options[name]
    if value is None:  # the word that stands for no number, as in `chombo:mangan`
        return next(option.kind.example for option in rules.scoring.OPTIONS if option.name == name).rpartition("|")[2]
    return as_text(value)


def rule_choices(shelf: Shelf, for_hands: bool = False) -> list[Choice]:
    known = (each for each in all_rules() if each.scoring.SCORES_HANDS or not for_hands)
    return [
        *(Choice(each.name, local_name(each.preset.names)) for each in known),
        *(Choice(name, name) for name in shelf.house_rules()),
    ]


def changed_options(rules: RuleSet, fields: Filled) -> dict[str, str]:
    chosen = keyed(fields).items()
    return {key: value for key, value in chosen if key in rules.options and value != _option_text(rules, key)}


def options_form(rules: RuleSet) -> Form:
    found = {}
    for option in (each for each in rules.scoring.OPTIONS if each.name != PLAYERS.keyword):  # the names count them
        control = control_for(rules, option.word, ())
        control = as_number(control) if control.type == "count" else control
        found[option.name] = control._replace(choices=control.choices[1:], value=_option_text(rules, option.name))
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
    elsewhere = [word for each in flow.lines for word in each.words if word.name not in rules.form.words.split()]
    at_a_win = [word for word in flow.WORDS if word not in elsewhere and flow.allows(word.name)]
    words = word_controls(rules, (word for word in (*at_a_win, *rules.words) if word not in flow.SUPPLIED), players)
    robbed = [each for each in words.first if each.value == CHANKAN.name]  # beside the payer, whom it explains
    rest = [each for each in words.first if each not in robbed]
    return Form(
        [who, way, *robbed, *value_controls(rules, flow, flow.SUPPLIED), *rest],
        [*shown_melds(rules, _seated(game)), *words.more],
    )


def _own_words(game: Game, kind: LineKind) -> list[Control]:
    words = (word for word in kind.words if isinstance(word, Word) and word.name.isascii())
    return [control_for(game.rules, word, _seated(game)) for word in words]


def _tally(game: Game, kind: LineKind) -> list[Control]:
    flow, state = game.flow, game.state
    scores = [
        Control("signed", f"amount.{each.value}", each.label, value=str(tidy(score)), is_needed=True)
        for each, score in zip(people(game.players), state.scores, strict=True)
    ]
    now = flow.counters(state)._asdict()
    counted = [control_for(game.rules, word, ()) for word in (flow.AT_STAKE if kind is FINAL else flow.COUNTED)]
    counted = [
        as_number(each)._replace(value=str(now.get(each.name.removeprefix("key.")) or 0))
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
    players, everyone = _seated(game), people(game.players)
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
        is_owed = kind in (PENALTY, OWN_FEE)
        help = "" if is_owed else tr("The changes must add up to zero.")
        return Form(
            [
                Control("number" if is_owed else "signed", f"amount.{each.value}", each.label, "" if at else help)
                for at, each in enumerate(people(game.fields.seating if kind.is_play else game.players))
            ]
        )
    if kind.shape == "handover":
        payees = [*(each._replace(unless=f"name={each.value}") for each in everyone), Choice(POT, tr("Pot"))]
        return Form(
            [
                who._replace(label=tr("Who pays?"), choices=everyone),
                Control("one", "name.to", tr("To whom?"), choices=payees, is_needed=True),
                Control("number", "unit.", tr("Money"), is_needed=True),
            ]
        )
    if kind in (RESUME, FINAL):
        return Form(_tally(game, kind))
    own = _own_words(game, kind)
    melds = meld_controls(game.rules, _in_play(game))
    its_melds = [each for each in melds if kind is game.flow.KONG_LINE or each.name == f"meld.{kind.keyword}"]
    by_shape = {
        "swap": [
            who._replace(label=tr("Who leaves?"), choices=[*players, *people(game.fields.guests)]),
            Control("text", "name.new", tr("Who sits down?"), is_needed=True),
        ],
        "one_name": [
            who._replace(label=tr(kind.title), choices=labelled(game.rules, kind.choices)) if kind.choices else who
        ],
        "names": [who._replace(type="some")],
        "kongs": [each._replace(is_spread=True) for each in its_melds],
    }
    if kind.shape == "win":
        return Form([*own, *shown_melds(game.rules, players)])
    return Form(by_shape.get(kind.shape, []), own)


def _line_kinds(game: Game) -> Iterator[LineKind]:
    """A meld that only shares the line of kongs, as an egg does, has a button of its own."""
    for kind in (each for each in game.flow.lines if game.flow.allows(each.keyword)):
        yield kind
        if kind.forms[1:]:
            others = (form for form in kind.forms if form.kind not in KONGS)
            yield from (kind._replace(keyword=form.call, title=form.title, forms=(form,)) for form in others)


class Offer(NamedTuple):
    """What may be entered next, beside a win."""

    kinds: Sequence[LineKind]
    may_join: bool  # the last line is a win on a discard, which another player may share


def offer(file: OpenGame) -> Offer:
    game = file.replayed().game
    flow, last = game.flow, game.history[-1:]
    kinds = [each for each in _line_kinds(game) if each.forms or game.kinds.get(each.keyword) is each]
    kinds = [each for each in kinds if each is not NET or not game.has_begun]
    may_join = flow.SEVERAL_WINNERS and any(each.line.kind is WIN and each.parties.discarders for each in last)
    return Offer([each for each in kinds if each.may_follow_end or not game.state.finished], may_join)


class _Place(NamedTuple):
    """Where a line goes. It is entered among those who were playing then."""

    game: Game
    earlier: Sequence[Played]  # in the same hand
    line: Line | None  # what is there now, if it is one line of notation


def _place(file: OpenGame, number: int) -> _Place | None:
    try:
        game = file.replayed().game
    except GameError as fault:
        if not isinstance(fault, Stopped):
            return None
        game = fault.game
    found = [(played, line) for played in game.history for line in played.lines if line.number == number]
    if not found:
        return _Place(game, () if game.deal_is_over else game.deals[-1], None)
    played, line = found[0]
    deal = next((deal for deal in game.deals if any(each is played for each in deal)), [])
    return _Place(
        game.before(played), [each for each in deal if each.line.number < number], None if found[1:] else line
    )


def _with_declared(control: Control, place: _Place) -> Control:
    """After the line `riichi Ann`, Ann is ticked under the word `riichi:`."""
    fields = place.game.fields
    lines = (each.line for each in place.earlier if control.name == f"key.{each.line.kind.keyword}")
    named = {fields.players[fields.player(name)] for line in lines for name in line.arguments}
    return control._replace(choices=[each._replace(is_given=each.value in named) for each in control.choices])


class Asking(NamedTuple):
    title: str
    form: Form
    instead: Sequence[Choice] = ()  # the other kinds of line that could stand there
    beforehand: Sequence[Choice] = ()  # those that belong just above it


def rename_form(file: OpenGame) -> Asking:
    who = Control("one", "name", tr("Who?"), choices=people(file.replayed().game.players), is_needed=True)
    return Asking(tr("Rename a player"), Form([who, Control("text", "name.new", tr("New name"), is_needed=True)]))


def entry_form(
    file: OpenGame, keyword: str, number: int = 0, old: str = "", winner: str = "", said: str = ""
) -> Asking:
    """For a line at that number, or at the end. It opens with what is `said`, or else the `old` line, filled in."""
    if (place := _place(file, number)) is None:
        return Asking(tr("Say it"), Form([speech(old)]))
    game, line = place.game, place.line if old and not said else None
    with suppress(HandError):  # what is no notation goes in the box for speech
        if said:
            Speller(game).parts(understood := parse_line(number, said, game.kinds))
            line = understood
    kinds = {Choice(WIN.keyword, tr("A win")): game.kinds[BY_A_PLAYER]}
    if game.flow.SEVERAL_WINNERS:
        kinds[Choice(ALSO.keyword, tr("Another winner"))] = ALSO
    kinds |= {Choice(each.keyword, tr(each.title)): each for each in _line_kinds(game)}
    chosen = next((each for each in kinds if each.value == keyword), None)
    if line and not keyword:
        chosen = next((each for each, kind in kinds.items() if kind is line.kind), None)
    instead = [each for each in kinds if each != chosen] if number else []
    if chosen is None:
        return Asking(tr("Say it"), Form([speech(said or old, game.players)]), instead)
    kind = kinds[chosen]
    form = _line_form(game, kind, winner)
    form = Form(
        [_with_declared(each, place) for each in form.first],
        form.more,
        keypad(game.rules, people(game.fields.seating)),
        "" if kind is game.kinds[BY_A_PLAYER] or kind.forms else kind.keyword,
    )
    if line and line.kind is kind:
        form = filled_in(form, game, line)
    hands = [each for each, other in kinds.items() if other.shape == "named_hand" and other is not ALSO]
    return Asking(chosen.label, form, instead, hands if kind.keyword == DRAW.keyword and not number else ())


def says_the_same(file: OpenGame, number: int, line: str, said: str = "") -> bool:
    """As what is `said`, or else the line at that number, though perhaps in other words."""
    if place := _place(file, number):
        speller, kinds = Speller(place.game), place.game.kinds
        with suppress(HandError):
            if other := parse_line(number, said, kinds) if said else place.line:
                return speller.parts(other) == speller.parts(parse_line(number, line, kinds))
    return False


def rules_of(file: OpenGame) -> RuleSet | None:
    place = _place(file, 0)
    return place.game.rules if place else None


def over_the_cap(rules: RuleSet, wins: Sequence[Result]) -> list[str]:
    """A stated value is paid as it stands, so a slip of the finger can cost a fortune."""
    cap = rules.options.get("cap")
    if not (isinstance(cap, int) and rules.flow.ladder(rules.flow.start())):
        return []
    stated = [win.fan for win in wins if win.fan and win.fan > cap and not win.patterns]
    return [tr("{value} is over the cap of {cap}, and is paid as typed.", value=fan, cap=cap) for fan in stated]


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
