"""Read a line under the rules in force: those it names, those of a `set` line above it, or the caller's."""

from collections.abc import Mapping
from typing import NamedTuple

from lark import Token

from scorer.errors import HandError, SettingError
from scorer.hand import Hand, Said, merge_facts
from scorer.notation.characters import check_length, column_in, plain
from scorer.notation.parser import Line, parse, split_field
from scorer.regions.registry import DEFAULT, NAMES, rules_named
from scorer.rules.base import Rules
from scorer.rules.refusals import not_both
from scorer.scoring.checks import agreed_facts
from scorer.scoring.settings import owners_of, read_options, unknown_option
from scorer.text.language import tr


class Defaults(NamedTuple):
    """What a `set` line gives to the lines below it."""

    rules: Rules
    words: tuple[Said, ...]


def parse_line(text: str) -> Line:
    check_length(text)
    try:
        return parse(plain(text))
    except HandError as fault:
        raise placed_in(text, fault) from None


def placed_in(text: str, fault: HandError) -> HandError:
    """The fault with its column counted in the text as it was typed."""
    if fault.column and not text.isascii():
        return HandError(fault.code, fault.message, column_in(text, fault.column))
    return fault


def with_line_options(rules: Rules, words: tuple[Said, ...]) -> Rules:
    options = {}
    for said in words:
        if said.name in rules.options:
            options[said.name] = said.facts[0][1]
    return rules.variant(options) if options else rules


class Reader:
    def __init__(self, rules: Rules, options: Mapping[str, object] = {}) -> None:
        """`options` apply to `rules`, and to any other rule set that a line names and that has them."""
        self._base = rules
        self._options = options
        self._by_field: dict[str, Rules] = {}
        for name in options:
            if name not in rules.options and not owners_of(name):
                raise unknown_option(rules, name)
        own = {name: value for name, value in options.items() if name in rules.options}
        self._configured_base = rules.variant(read_options(rules, own)) if own else rules
        self._has_foreign_options = len(own) < len(options)

    @property
    def rules(self) -> Rules:
        """The rules of a line that names none."""
        return self._configured(self._base) if self._has_foreign_options else self._configured_base

    def _configured(self, rules: Rules) -> Rules:
        wanted = {
            name: value
            for name, value in self._options.items()
            if name in rules.options or name not in self._base.options
        }
        return rules.variant(read_options(rules, wanted)) if wanted else rules

    def _named(self, fields: list[Token]) -> Rules:
        rules = self._by_field.get(fields[0].value)
        if rules is None:
            try:
                named = rules_named(split_field(fields[0])[1])
            except SettingError as fault:
                raise HandError(fault.code, fault.message, (fields[0].start_pos or 0) + 1) from None
            rules = self._configured(named)
            if fields[0].value == "rules:" + rules.name:
                self._by_field[fields[0].value] = rules
        for other in fields[1:]:
            if self._named([other]).name != rules.name:
                raise not_both(fields[0], other)
        return rules

    def hand(self, text: str, line: Line, defaults: Defaults | None = None) -> tuple[Rules, Hand]:
        written = line.hand
        try:
            if written.rules:
                rules, defaults = self._named(written.rules), None
            else:
                rules = defaults.rules if defaults else self.rules
            hand = rules.vocabulary.hand(written)
        except HandError as fault:
            raise placed_in(text, fault) from None
        if defaults and defaults.words:
            hand = hand._replace(words=hand.words + _not_overruled(defaults.words, hand.words))
        return with_line_options(rules, hand.words), hand

    def defaults(self, text: str, line: Line) -> Defaults:
        for word in line.hand.each_word():
            # `set wrc` is no word, and `set tenhou` would make every hand a yakuman.
            if word.lower() in NAMES and word.lower() != DEFAULT:
                message = tr("To choose a rule set, write `rules:{name}`.", name=word.lower())
                raise placed_in(text, HandError("unknown-word", message, (word.start_pos or 0) + 1))
        rules, hand = self.hand(text, line)
        agreed_facts(hand.words)
        return Defaults(rules, hand.words)

    def read(self, text: str) -> tuple[Line, Rules, Hand]:
        """One line on its own."""
        line = parse_line(text)
        if line.is_defaults:
            raise HandError("syntax", tr("`set` gives defaults to the lines below it in a file. It is not a hand."), 1)
        return line, *self.hand(text, line)


def _not_overruled(defaults: tuple[Said, ...], words: tuple[Said, ...]) -> tuple[Said, ...]:
    facts = merge_facts(words)[0]
    return tuple(
        said
        for said in defaults
        if all(facts.get(key, value) == value for key, value in said.facts)
        # `set from:W` is not meant for the line on which West wins.
        and not (said.name == "from" and said.facts[0][1] == facts.get("seat"))
    )
