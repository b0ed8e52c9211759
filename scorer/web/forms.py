"""The form for each kind of line, and for a hand alone. Its shape and its words say what it asks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scorer.amounts import tidy
from scorer.game.events import ALSO, WIN
from scorer.game.sheet import round_id
from scorer.game.table import Game
from scorer.hand import SEAT_LETTERS
from scorer.notation.words import (
    AS_DEALER,
    CLAIMED,
    COMMON_WORDS,
    FROM,
    NON_DEALER,
    QUESTIONS,
    RON,
    ROUND,
    SEAT,
    SEEN,
    TSUMO,
    WILD,
    AnyWord,
    Word,
)
from scorer.report.game import round_name
from scorer.report.rule_sheet import option_text
from scorer.rules.flow import AnyFlow
from scorer.rules.lines import FINAL, PENALTY, RESUME, LineKind
from scorer.rules.ruleset import RuleSet
from scorer.text.display import seat_name
from scorer.text.language import tr
from scorer.web import controls
from scorer.web.controls import Choice, Control, control_for, people

_ASKED_APART = (RON, TSUMO, FROM, SEAT, ROUND, AS_DEALER, NON_DEALER, *QUESTIONS)
_SCORED = "mode=patterns,tiles"
_NOT_SAID = "mode=value,points,patterns,tiles"
_PAD_AMOUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24)


class Form(NamedTuple):
    first: Sequence[Control]
    more: Sequence[Control] = ()  # folded away


def usual_first(by_name: Mapping[str, Control], usual: str) -> Form:
    names = [name for name in usual.split() if name in by_name]
    return Form([by_name[name] for name in names], [each for name, each in by_name.items() if name not in names])


def options_form(rules: RuleSet) -> Form:
    found = {}
    for option in rules.scoring.OPTIONS:
        control = control_for(rules, option.word, ())
        kind = "number" if control.type == "count" else control.type
        found[option.name] = control._replace(
            type=kind, choices=control.choices[1:], value=option_text(rules, option.name)
        )
    return usual_first(found, rules.taps.options)


def speech(text: str = "", players: Sequence[str] = ()) -> Control:
    example = tr("{loser} deals in to {winner}, …", loser=players[1], winner=players[0]) if players else ""
    help = tr("In your own words, as in `{example}`.", example=example) * bool(players)
    return Control("speech", "say", tr("Type or dictate it"), help, value=text, is_needed=True)


def _value_controls(rules: RuleSet, flow: AnyFlow) -> list[Control]:
    """A tab for each way in which these rules take a value."""
    ladder = flow.ladder(flow.start())
    stated = controls.by_rows(rules) or ([controls.by_number(rules, ladder)] if ladder else [])
    payout = [
        control_for(rules, word, ())._replace(help=word.kind.example.replace("|", "   "), is_needed=True)
        for word in rules.words
        if word.role == "value" and word.kind and "/" in word.kind.example
    ]
    qualifiers = [
        each._replace(name="value.named", when="", is_needed=False, choices=[Choice("", "–"), *each.choices])
        for each in stated[1:]
    ]
    tabs = {
        Choice("value", tr("Value")): stated,
        Choice("points", tr("Points")): payout,
        Choice("patterns", tr("Patterns")): [
            controls.by_patterns(rules),
            Control("hidden", "else.as", value="as:plain"),
            *qualifiers,
        ],
        Choice("tiles", tr("Tiles")): [
            Control("hand", "hand", tr("Tiles"), tr("Tap the winning tile last."), is_needed=True)
        ],
        Choice("say", tr("Say it")): [speech()._replace(name="rest")],
    }
    offered = [tab for tab, own in tabs.items() if own]
    within = [each._replace(when=each.when or f"mode={tab.value}") for tab, own in tabs.items() for each in own]
    return [Control("one", "mode", choices=offered, value=offered[0].value), *within]


def _modes_of(rules: RuleSet, word: AnyWord) -> str:
    """What only a pattern counts is not asked beside a stated value, nor a tile where there is no hand."""
    if word.name in rules.taps.for_patterns.split():
        return "mode=patterns"
    is_counted = not rules.earners.isdisjoint([word, *dict(word.implies)]) and word not in rules.flow.WORDS
    if word.name in rules.taps.for_tiles.split() or word in (WILD, SEEN):
        return "mode=tiles"
    return _SCORED if is_counted else _NOT_SAID


def _words(rules: RuleSet, words: Iterable[AnyWord], players: Sequence[Choice], winner: str = "name") -> Form:
    """One control for each thing that can be said."""
    by_name: dict[str, AnyWord] = {}
    for word in words:
        is_own = word.name.isascii() and word.role not in ("value", "option") and word not in _ASKED_APART
        if is_own and word.name != CLAIMED.name and word.help not in (each.help for each in by_name.values()):
            by_name.setdefault(word.name, word)
    asked = sorted(by_name.values(), key=lambda each: each in COMMON_WORDS)
    found = {
        word.name: control_for(rules, word, players, winner)._replace(when=_modes_of(rules, word)) for word in asked
    }
    return usual_first(found, rules.taps.words)


def _kongs(rules: RuleSet, players: Sequence[Choice]) -> list[Control]:
    return [Control("kongs", "kong", tr("Kongs"), choices=players)] * rules.scoring.PAYS_KONGS


def _ways(players: Sequence[Choice], winner: str) -> Control:
    others = [Choice(f"from:{each.value}", each.label, f"{winner}={each.value}") for each in players]
    return Control(
        "one", "word.way", tr("From whom?"), choices=[Choice("tsumo", tr("Self-drawn")), *others], is_needed=True
    )


def _seated(game: Game) -> list[Choice]:
    """In the same order all game, so that a thumb knows its way."""
    return people(game.players[player] for player in game.state.chairs)


def _hand_form(game: Game, kind: LineKind, winner: str) -> Form:
    rules, flow = game.rules, game.flow
    players = _seated(game)
    who = Control(
        "one", "name", tr("Who won?") if kind in (WIN, ALSO) else tr("Who?"), "", players, winner, is_needed=True
    )
    if kind not in (WIN, ALSO):
        return Form([who, *_value_controls(rules, flow)], _own_words(game, kind))
    way = _ways(players, "name")
    if kind is ALSO and game.history and (discarders := game.history[-1].parties.discarders):
        way = way._replace(value=f"from:{game.seating(game.history[-1].before)[discarders[0]]}")
    at_a_win = [word for word in flow.WORDS if word.name in rules.taps.words.split()]
    words = _words(rules, (word for word in (*at_a_win, *rules.words) if word not in flow.SUPPLIED), players)
    return Form([who, way, *_value_controls(rules, flow), *words.first], [*_kongs(rules, players), *words.more])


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
    deals = [flow.moved_to(state, passes) for passes in range(flow.length() or flow.WINDS * flow.players)]
    rounds = [Choice(round_id(game, each), round_name(game, each)) for each in deals]
    return [Control("one", "key.round", tr("Round"), choices=rounds, value=round_id(game, state)), *counted, *scores]


def line_form(game: Game, kind: LineKind, winner: str = "") -> Form:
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
                Control("number", f"key.{name}", name, help * (at == 0))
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
            who._replace(label=tr(kind.title), choices=controls.labelled(game.rules, kind.choices))
            if kind.choices
            else who
        ],
        "names": [who._replace(type="some")],
        "kongs": _kongs(game.rules, players),
    }
    if kind.shape == "win":
        return Form([*own, *_kongs(game.rules, players)])
    return Form(by_shape.get(kind.shape, []), own)


def hand_form(rules: RuleSet) -> Form:
    """For a hand with no game, whose seats go by their winds."""
    count = rules.scoring.PLAYERS
    seats = [Choice(SEAT_LETTERS[seat], seat_name(seat)) for seat in range(count)]
    tabs, *values = _value_controls(rules, rules.flow)
    words = _words(rules, rules.words, seats, "key.seat")
    place = [
        Control("one", "key.seat", tr("The winner's seat"), choices=seats, value=SEAT_LETTERS[SEAT.default]),
        _ways(seats, "key.seat")._replace(is_needed=False),
        Control("one", "key.round", tr("Round"), choices=controls.winds(), value=SEAT_LETTERS[ROUND.default]),
    ]
    place = [each._replace(when=_NOT_SAID) for each in place]
    return Form([tabs._replace(value="tiles"), *values, *place, *words.first], [*_kongs(rules, seats), *words.more])
