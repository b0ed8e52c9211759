"""Options given outside a hand: by `-o`, by a keyword of `scorer.score`, or by a house-rules file."""

from collections.abc import Mapping
from decimal import Decimal

from scorer.model.errors import HandError, SettingError
from scorer.notation.vocabulary import nearest, read_value
from scorer.regions.registry import all_rules
from scorer.rules.ruleset import RuleSet
from scorer.text.language import listed, sentences, tr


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


def owners_of(option: str) -> list[str]:
    return [format(rules) for rules in all_rules() if option in rules.options]


def unknown_option(rules: RuleSet, name: str) -> SettingError:
    owners = owners_of(name)
    hint = tr("It belongs to {others}.", others=listed(owners)) if owners else nearest(name, rules.options)
    message = tr("{rules} has no option `{name}`. `scorer rules {rules}` lists them.", rules=rules, name=name)
    return SettingError("unknown-word", sentences(message, hint))
