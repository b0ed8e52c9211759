"""Read a line under the rules in force: those it names, those of a `set` line above it, or the caller's."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from scorer.model.errors import HandError, NoHand, SettingError
from scorer.model.hand import Hand, Said, Words
from scorer.model.memo import kept
from scorer.notation.characters import check_length, column_in, plain, with_label
from scorer.notation.parser import Field, Written, label_of, parse, split_field, terminal
from scorer.notation.vocabulary import nearest, read_value
from scorer.notation.words import FROM, SEAT, Word, local_spelling
from scorer.notation.writer import write
from scorer.regions.registry import DEFAULT, NAMES, all_rules, is_known_word, rules_named
from scorer.rules.base import not_both
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import agreed_facts
from scorer.scoring.claims import check_words
from scorer.scoring.evaluate import Scored, attempt
from scorer.text.display import draw
from scorer.text.language import listed, sentences, tr

_MAY_BE_A_WORD = re.compile("[A-Za-z]{2}")  # as the start of `honba2、3han 30fu` is, and `Q5:` is not
_AN_AMOUNT = r" *(?:[0-9]*[1-9][0-9]?00[^0-9.)]|[0-9]+\.[0-9]+[k万]|[0-9]+,[0-9]{3})"  # 3900、ロン  1.3k
# For someone who wrote no hand. The first that scores under their rules is shown.
_EXAMPLES = (
    "123m456p789s34m11z+5m ron riichi",
    "123456789p23s55s+4s tsumo",
    "123m456p78s99s [111p] +9s ron",
    "111m456p23s55s [789p] +4s tsumo",
    "123456789p23s55s+4s tsumo wild:1z",
    "123456789p23455p+5p tsumo",
    "123456789p123s23s55s+4s tsumo",
)


class Defaults(NamedTuple):
    """What a `set` line gives to the lines below it."""

    rules: RuleSet
    words: Words


def _is_a_word(label: str | None) -> bool:
    return bool(label and _MAY_BE_A_WORD.match(label) and is_known_word(label))


def split_label(text: str) -> tuple[str | None, str]:
    """The label of a line that may not be notation, and the `plain` line with spaces in its place."""
    if re.match(_AN_AMOUNT, line := plain(text)):
        return None, line
    found = terminal("LABEL").match(line := with_label(text))
    if not found or _is_a_word(label := label_of(found[0])):
        return None, line
    return label, " " * found.end() + line[found.end() :]


def parse_line(text: str) -> Written:
    check_length(text)
    try:
        line = parse(cleaned := with_label(text))
        if line.label and _is_a_word(line.label):
            end = cleaned.index(line.label) + len(line.label)
            return parse(f"{cleaned[:end]} {cleaned[end + 1 :]}")
        return line
    except HandError as fault:
        raise placed_in(text, fault) from None


def placed_in(text: str, fault: HandError) -> HandError:
    """The fault with its column counted in the text as it was typed."""
    if fault.column and not text.isascii():
        refusal = NoHand if isinstance(fault, NoHand) else HandError
        return refusal(fault.code, fault.message, column_in(text, fault.column))
    return fault


class Reader:
    def __init__(self, rules: RuleSet, options: Mapping[str, object] = {}) -> None:
        """`options` apply to `rules`, and to any other rule set that a line names and that has them."""
        self._base, self._options = rules, options
        self._by_field: dict[str, RuleSet] = {}
        for name in options:
            if name not in rules.options and not _owners_of(name):
                raise unknown_option(rules, name)
        # A wrong value is refused at once. An option of other rules is wrong only on a line that has not named them.
        rules.variant(read_options(rules, {name: value for name, value in options.items() if name in rules.options}))

    def __reduce__(self) -> tuple[object, ...]:
        """As plain data, so that a worker can start from it under `spawn`."""
        return _restored, (self._base.name, self._base.options, self._base.house_values, self._options)

    @cached_property
    def rules(self) -> RuleSet:
        """The rules of a line that names none."""
        return self._configured(self._base)

    def _configured(self, rules: RuleSet) -> RuleSet:
        given, base = self._options, self._base
        wanted = {name: given[name] for name in given if name in rules.options or name not in base.options}
        return rules.variant(read_options(rules, wanted))

    def _named(self, fields: Sequence[Field]) -> RuleSet:
        text, start = fields[0]
        if not (rules := self._by_field.get(text)):
            try:
                named = rules_named(split_field(text)[1])
            except SettingError as fault:
                raise fault.at(start + 1) from None
            rules = kept(self._by_field, text, self._configured(named))
        for other in fields[1:]:
            if self._named([other]).name != rules.name:
                raise not_both(text, other[0])
        return rules

    def parse(self, text: str, defaults: Defaults | None = None) -> Written:
        try:
            return parse_line(text)
        except NoHand as fault:
            named = terminal("RULES").search(plain(text))
            try:
                rules = self._named([(named[0], 0)]) if named else defaults.rules if defaults else self.rules
            except HandError:
                raise fault from None
            raise HandError(fault.code, sentences(fault.message, example_hand(rules)), fault.column) from None

    def hand(self, text: str, written: Written, defaults: Defaults | None = None) -> tuple[RuleSet, Hand]:
        try:
            if written.rules:
                rules, defaults = self._named(written.rules), None
            else:
                rules = defaults.rules if defaults else self.rules
            hand = rules.vocabulary.hand(written)
        except HandError as fault:
            raise placed_in(text, fault) from None
        if defaults and defaults.words.said:
            hand = hand.saying(hand.words.said + _not_overruled(defaults.words, hand.words))
        return rules.variant(hand.words.options) if hand.words.options else rules, hand

    def defaults(self, text: str) -> Defaults:
        if not terminal("SET").match(body := plain(text)):
            words = re.sub(r"(?i)^.*?\bset\b\W*", "", body.partition("#")[0]).strip(" ,")
            raise HandError("syntax", tr("To give this to the lines below, write `set {words}`.", words=words))
        line = self.parse(text)
        for word, start in line.each_word():
            # `set wrc` is no word, and `set tenhou` would make every hand a yakuman.
            if word.lower() in NAMES and word.lower() != DEFAULT:
                message = tr("To choose a rule set, write `rules:{name}`.", name=word.lower())
                raise placed_in(text, HandError("unknown-word", message, start + 1))
        rules, hand = self.hand(text, line)
        agreed_facts(hand.words)
        check_words(hand)
        return Defaults(rules, hand.words)

    def read(self, text: str) -> tuple[Written, RuleSet, Hand]:
        """One line on its own."""
        line = self.parse(text)
        if line.is_defaults:
            raise HandError("syntax", tr("`set` gives defaults to the lines below it in a file. It is not a hand."), 1)
        rules, hand = self.hand(text, line)
        if not (hand.tiles or hand.melds or hand.winning is not None or hand.words.states_value):
            raise HandError("tile-count", sentences(tr("There are no tiles and no stated value."), example_hand(rules)))
        return line, rules, hand


def example_hand(rules: RuleSet) -> str:
    for text in _EXAMPLES:
        try:
            hand = rules.vocabulary.hand(parse(text))
        except HandError:
            continue
        if isinstance(attempt(rules, hand), Scored):
            local = hand.saying(replace(said, text=_in_own_words(said)) for said in hand.words)
            return tr("A hand looks like `{hand}`.", hand=write(local, draw))
    return ""


def _in_own_words(said: Said) -> str:
    assert isinstance(said.word, Word)
    return f"{local_spelling(said.word)}:{split_field(said.text)[1]}".removesuffix(":")


def _restored(
    name: str, house_options: Mapping[str, object], values: Mapping[str, int | None], options: Mapping[str, object]
) -> Reader:
    return Reader(rules_named(name).variant(house_options, values), options)


def _not_overruled(defaults: Words, words: Words) -> tuple[Said, ...]:
    facts = dict(words.facts.items())
    return tuple(
        said
        for said in defaults
        if all(said.word.name != own.word.name for own in words)
        and all(facts.get(key, value) == value for key, value in said.facts)
        # `set from:W` is not meant for the line on which West wins.
        and not (said.word is FROM and said.value == facts.get(SEAT))
    )


def as_text(value: object) -> str:
    """A value as it would be written on a line."""
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    return f"{Decimal(repr(value)).normalize():f}" if isinstance(value, float) else str(value)


def read_options(rules: RuleSet, given: Mapping[str, object]) -> dict[str, object]:
    declared = {option.name: option for option in rules.scoring.OPTIONS}
    options = {}
    for name, value in given.items():
        if name not in declared:
            raise unknown_option(rules, name)
        try:
            options[name] = read_value(name, declared[name].kind, as_text(value))
        except HandError as fault:
            raise SettingError(fault.code, fault.message) from None
    return options


def _owners_of(option: str) -> list[str]:
    return [format(rules) for rules in all_rules() if option in rules.options]


def unknown_option(rules: RuleSet, name: str) -> SettingError:
    owners = _owners_of(name)
    hint = tr("It belongs to {others}.", others=listed(owners)) if owners else nearest(name, rules.options)
    message = tr("{rules} has no option `{name}`. `scorer rules {rules}` lists them.", rules=rules, name=name)
    return SettingError("unknown-word", sentences(message, hint))
