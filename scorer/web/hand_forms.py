"""The parts of a form that ask about a hand: its value, in each way that the rules take one, and its words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scorer.model.hand import SEAT_LETTERS
from scorer.notation.words import (
    AS_DEALER,
    CLAIMED,
    COMMON_WORDS,
    FROM,
    NON_DEALER,
    PASSED,
    QUESTIONS,
    RON,
    ROUND,
    SEAT,
    SEEN,
    TSUMO,
    WILD,
    AnyWord,
)
from scorer.rules.flow import AnyFlow
from scorer.rules.ruleset import RuleSet
from scorer.text.language import tr
from scorer.web import controls
from scorer.web.controls import Choice, Control, control_for

_ASKED_APART = (RON, TSUMO, FROM, SEAT, ROUND, AS_DEALER, NON_DEALER, *QUESTIONS)
_SCORED = "mode=patterns,tiles"
_NOT_SAID = "mode=value,points,patterns,tiles"


class Form(NamedTuple):
    first: Sequence[Control]
    more: Sequence[Control] = ()  # folded away


def usual_first(by_name: Mapping[str, Control], usual: str) -> Form:
    names = [name for name in usual.split() if name in by_name]
    return Form([by_name[name] for name in names], [each for name, each in by_name.items() if name not in names])


def speech(text: str = "", players: Sequence[str] = ()) -> Control:
    example = tr("{loser} deals in to {winner}, …", loser=players[1], winner=players[0]) if players else ""
    help = tr("In your own words, as in `{example}`.", example=example) * bool(players)
    return Control("speech", "say", tr("Type or dictate it"), help, value=text, is_needed=True)


def value_controls(rules: RuleSet, flow: AnyFlow, supplied: Iterable[AnyWord] = ()) -> list[Control]:
    """A tab for each way in which these rules take a value. What is `supplied` is not asked."""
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
            controls.by_patterns(rules, supplied),
            Control("hidden", "else.as", value="as:plain"),
            *qualifiers,
        ],
        Choice("tiles", tr("Tiles")): [
            Control(
                "hand",
                "hand",
                tr("Tiles"),
                tr("Tap the winning tile last. It stays marked until you take it out."),
                is_needed=True,
            )
        ],
        Choice("say", tr("Say it")): [speech()._replace(name="rest")],
    }
    offered = [tab for tab, own in tabs.items() if own]
    within = [each._replace(when=each.when or f"mode={tab.value}") for tab, own in tabs.items() for each in own]
    return [Control("one", "mode", choices=offered, value=offered[0].value), *within]


def _modes_of(rules: RuleSet, word: AnyWord) -> str:
    """What only a pattern counts is not asked beside a stated value, nor a tile where there is no hand."""
    if word.name in rules.form.for_patterns.split():
        return "mode=patterns"
    is_counted = not rules.earners.isdisjoint([word, *dict(word.implies)]) and word not in rules.flow.WORDS
    if word.name in rules.form.for_tiles.split() or word in (WILD, SEEN):
        return "mode=tiles"
    return _SCORED if is_counted else ""


def word_controls(rules: RuleSet, words: Iterable[AnyWord], players: Sequence[Choice], winner: str = "name") -> Form:
    """One control for each thing that can be said."""
    by_name: dict[str, AnyWord] = {}
    for word in words:
        is_own = word.name.isascii() and word.role not in ("value", "option", "meld") and word not in _ASKED_APART
        is_a_synonym = word not in rules.earners and any(each in (RON, PASSED) for each, _ in word.implies)
        if (
            is_own
            and not is_a_synonym
            and word.name != CLAIMED.name
            and word.help not in (each.help for each in by_name.values())
        ):
            by_name.setdefault(word.name, word)
    asked = sorted(by_name.values(), key=lambda each: each in COMMON_WORDS)
    found = {
        word.name: control_for(rules, word, players, winner)._replace(when=_modes_of(rules, word)) for word in asked
    }
    return usual_first(found, rules.form.words)


def meld_controls(rules: RuleSet, players: Sequence[Choice]) -> list[Control]:
    """Anyone's melds that are paid for."""
    kongs = [Control("kongs", "kong", tr("Kongs"), choices=players)] * rules.scoring.PAYS_KONGS
    return [*kongs, *(control_for(rules, word, players) for word in rules.words if word.role == "meld")]


def way_control(players: Sequence[Choice], winner: str) -> Control:
    others = [Choice(f"from:{each.value}", each.label, f"{winner}={each.value}") for each in players]
    return Control(
        "one", "word.way", tr("From whom?"), choices=[Choice("tsumo", tr("Self-drawn")), *others], is_needed=True
    )


def hand_form(rules: RuleSet) -> Form:
    """For a hand with no game, whose seats go by their winds."""
    seats = controls.seats(rules)
    tabs, *values = value_controls(rules, rules.flow)
    words = word_controls(rules, rules.words, seats, "key.seat")
    place = [
        Control("one", "key.seat", tr("The winner's seat"), choices=seats, value=SEAT_LETTERS[SEAT.default]),
        way_control(seats, "key.seat")._replace(is_needed=False),
        Control("one", "key.round", tr("Round"), choices=controls.winds(), value=SEAT_LETTERS[ROUND.default]),
    ]
    place = [each._replace(when=_NOT_SAID) for each in place]
    return Form(
        [tabs._replace(value="tiles"), *values, *place, *words.first], [*meld_controls(rules, seats), *words.more]
    )
