"""An option's setting, as it is typed."""

from scorer.rules.ruleset import RuleSet
from scorer.scoring.settings import as_text


def option_text(rules: RuleSet, name: str) -> str:
    value = rules.options[name]
    if value is None:  # the word that stands for no number, as in `chombo:mangan`
        return next(option.kind.example for option in rules.scoring.OPTIONS if option.name == name).rpartition("|")[2]
    return as_text(value)
