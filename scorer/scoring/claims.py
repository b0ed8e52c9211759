"""Checks of what a line says in place of tiles, or says twice."""

from collections import Counter
from functools import lru_cache
from itertools import combinations

from scorer.model.errors import Impossible
from scorer.model.facts import TILE_ROLES, Key
from scorer.model.hand import KONGS, Hand, Meld, Said, Win
from scorer.model.phrases import later
from scorer.model.tiles import mpsz
from scorer.notation.parser import split_field
from scorer.notation.words import CLAIMED, FAN, IS_FIRST_TURN, LEDGER, MIXED_COUNT, NAMED, ROUND, SEAT, Word
from scorer.notation.writer import write_meld
from scorer.readings.outline import Outline, at_least, can_be
from scorer.readings.shapes import meld_group
from scorer.rules.base import Value, conflict, impossible
from scorer.rules.needs import View
from scorer.rules.patterns import Hit, Pattern, check_in_force
from scorer.rules.ruleset import RuleSet
from scorer.text.display import draw, seat_name
from scorer.text.language import listed, local_name, sentences, tr

_NO_MELD = Outline(counts={"open": [0], "kongs": [0], "melds": [0]})


def _as_one_word(one: Said, other: Said) -> str:
    first, second = one.value, other.value
    key, written = split_field(one.text)
    key = key if written else one.word.name
    if isinstance(first, int) and isinstance(second, int):
        adds_up = one.word.role != "value" or FAN in dict(one.facts) or one.word.name == "yakuman"
        return f"{key}:{first + second}" if adds_up else one.text
    if isinstance(first, tuple) and isinstance(second, tuple):
        lists = f"{written},{split_field(other.text)[1]}"
        return f"{key}:{mpsz(first + second) if one.word.role in TILE_ROLES else lists}"
    return one.text


def twice(one: Said, other: Said) -> str:
    """That two of a quantity should be written once, and how. Nothing if they are no such pair."""
    are_quantities = all(isinstance(each.word, Word) and each.word.is_quantity for each in (one, other))
    if one.word.name != other.word.name or not are_quantities or not (word := _as_one_word(one, other)):
        return ""
    message = tr("`{one}` and `{other}` give the same thing twice.", one=one.text, other=other.text)
    return sentences(message, tr("Write it as one word, such as `{word}`.", word=word))


def check_words(hand: Hand) -> None:
    for one, other in hand.words.repeats:
        if message := twice(one, other):
            raise impossible(message)
    if mixed := hand.words.facts[MIXED_COUNT]:
        raise impossible(tr("`{word}` mixes a count with tiles. Give only one of them.", word=mixed))


def check_kong_owners(rules: RuleSet, hand: Hand) -> None:
    owners = [meld.owner for meld in hand.melds if meld.owner is not None]
    for owner in sorted({owner for owner in owners if owners.count(owner) > rules.forms.sets}):
        message = later("{seat} has more than {most} melds. Check their owners.")
        raise impossible(tr(message, seat=seat_name(owner), most=rules.forms.sets))


@lru_cache(maxsize=1024)
def _is_possible(
    rules: RuleSet, patterns: tuple[Pattern, ...], melds: tuple[Meld, ...], is_first_turn: bool, *made: Meld
) -> bool:
    """`made` are the kongs that a game has recorded, some of them without tiles."""
    outlines = [need.outline_for(times) for each, times in Counter(patterns).items() for need in each.needs]
    if is_first_turn:
        outlines.append(_NO_MELD)
    if made:
        opened = sum(kong.is_open for kong in made)
        outlines.append(Outline(counts={"kongs": at_least(len(made)), "open": at_least(opened)}))
    return can_be(outlines, rules.forms, [*map(meld_group, melds)])


@lru_cache(maxsize=64)
def _telling_words(rules: RuleSet) -> list[tuple[Key, Pattern]]:
    """The words that make a pattern alone and say something of the tiles, as kong on kong does."""
    lone_needs = ((each.needs[0], each) for each in rules.patterns.values() if each.spoken and len(each.needs) == 1)
    return [(need.word, each) for need, each in lone_needs if need.word and need.outline != Outline()]


def _not_with_melds(win: Win, names: str) -> Impossible:
    melds = " ".join(write_meld(meld, draw) for meld in win.melds)
    return impossible(tr("No hand with {melds} has {names}. Check the melds and `as:`.", melds=melds, names=names))


def check_named(rules: RuleSet, win: Win) -> None:
    """`as:` must name what one hand can have. In most games, a pattern that another excludes is let be."""
    named = rules.scoring.claimed(win)
    view = View(win, None, rules.scoring.setup)
    shown = [each for each in rules.patterns.values() if not each.spoken and each.given(view)] if win.melds else []
    idle = () if rules.scoring.EXCLUDED_STILL_HOLD else {id for each in named + shown for id in each.excluded}
    claimed = tuple(each for each in named if each.id not in idle)
    claimed += tuple(each for word, each in _telling_words(rules) if word in win.facts and each not in named)
    if _is_possible(rules, claimed, win.melds, first_turn := bool(win.facts[IS_FIRST_TURN])):
        made = [each.kong for each in win.facts[LEDGER] if each.kong.owner == win.seat and each.kong.kind in KONGS]
        if any(not kong.tiles for kong in made) and not _is_possible(rules, claimed, win.melds, first_turn, *made):
            message = later("{seat} made a kong earlier in this hand, so this cannot be true. Check `as:`.")
            raise impossible(tr(message, seat=seat_name(win.seat)))
        return
    # Name as few as show the fault.
    groups = (some for size in (1, 2, len(claimed)) for some in combinations(claimed, size))
    some = next(some for some in groups if not _is_possible(rules, some, win.melds, first_turn))
    names = listed(local_name(each.names) for each in some)
    if not _is_possible(rules, some, (), False):
        raise impossible(tr("No hand has these together: {names}. Take one out.", names=names))
    if win.melds:
        raise _not_with_melds(win, names)
    raise impossible(tr("A win on the first turn has no melds, so it cannot be {names}.", names=names))


def check_counted(rules: RuleSet, win: Win) -> None:
    """`as:` may not name a pattern more often than the words give it, or than the melds do if they are all the sets."""
    view = View(win, None, rules.scoring.setup)
    is_all_known = len(win.melds) == rules.forms.sets and SEAT in win.facts and ROUND in win.facts
    for pattern in (each for each in rules.patterns.values() if each.id in win.facts[NAMED]):
        given, named = pattern.given(view), win.facts[NAMED].count(pattern.id)
        is_of_sets = all(need.is_lasting for need in pattern.needs) and any(n.outline.holds for n in pattern.needs)
        if is_of_sets and is_all_known and not given:
            raise _not_with_melds(win, local_name(pattern.names))
        if pattern.spoken and isinstance(given, int) and 0 < given < named:
            message = later("`as:` names {name} {count} times, but the words give {given}.")
            raise impossible(tr(message, name=pattern, count=named, given=given))


def check_possible(rules: RuleSet, hand: Hand, win: Win) -> None:
    """Raises `Impossible` for a line that has an amount, but cannot be true."""
    words = hand.words
    rules.scoring.check_possible(win)
    if words.repeats or MIXED_COUNT in words.facts:
        check_words(hand)
    if win.others:
        check_kong_owners(rules, hand)
    if words.states_value and NAMED in words.facts:
        check_named(rules, win)
        check_counted(rules, win)


def check_claimed(rules: RuleSet, values: list[Value]) -> None:
    """What `has:` names must be true of some reading, or fit within a stated value."""
    view, scoring = values[0].view, rules.scoring
    claimed = [pattern for pattern in scoring.PATTERNS if pattern.id in view.facts[CLAIMED]]
    if view.reading or NAMED in view.facts:
        found = ((*scoring.held(each.view), *each.hits, *(one.hit for one in each.dropped)) for each in values)
        held = {hit.pattern.id for hits in found for hit in hits}
        if false := [pattern for pattern in claimed if pattern.id not in held]:
            check_in_force(false, rules.patterns)
            names = listed(local_name(pattern.names) for pattern in false)
            raise conflict(tr("The hand does not have {names}. Check it, or take the name out.", names=names))
        return
    hits = [Hit(pattern, pattern.value) for pattern in rules.patterns.values() if pattern.id in view.facts[CLAIMED]]
    least, most = scoring.least_fan(view, hits), scoring.most_fan(values[0])
    if most is not None and least > most:
        message = tr("What is named comes to at least {least}, which is more than the stated value.", least=least)
        raise conflict(sentences(message, tr("Give only one of them.")))


def notes_on_words(rules: RuleSet, hand: Hand) -> tuple[str, ...]:
    """For each word that is read but changes nothing, where its writer may think that it does."""
    again = dict.fromkeys(other.text for one, other in hand.words.repeats if not twice(one, other))
    notes = [tr("`{word}` repeats what is already said, and counts once.", word=word) for word in again]
    if hand.words.states_value and NAMED not in hand.words.facts:
        idle = [said.text for said in hand.words if said.text and not rules.earners.isdisjoint(dict(said.facts))]
        if hand.tiles:  # flowers
            idle.append(draw(hand.tiles))
        if idle:
            words = listed(f"`{each}`" for each in idle)
            notes.append(tr("A stated value is the whole value, so nothing is added for {words}.", words=words))
    return tuple(notes)
