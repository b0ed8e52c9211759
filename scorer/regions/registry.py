"""Every rule set by name. A region's module is imported only when it is used."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module

from scorer.model.errors import SettingError
from scorer.notation.values import fold
from scorer.notation.vocabulary import nearest
from scorer.rules.region import Region
from scorer.rules.ruleset import RuleSet
from scorer.text.language import listed, sentences, tr

DEFAULT = "riichi"

_MODULES = {
    "riichi": "riichi tenhou majsoul mleague wrc wrc-2025 ema ema-2025 jpml-a sanma majsoul-sanma",
    "harbin": "harbin",
    "tongxiang": "tongxiang tongxiang-hua",
    "jipinghu": "jipinghu",
    "tuidaohu": "tuidaohu hongzhong",
    "changchun": "changchun",
    "mcr": "mcr mcr-wmo",
    "jj": "jj",
    "hongkong": "hongkong",
    "taiwan": "taiwan",
    "sichuan": "sichuan",
    "hangzhou": "hangzhou",
    "pad": "pad",
}
_MODULE_OF = {name: module for module, names in _MODULES.items() for name in names.split()}
NAMES = tuple(_MODULE_OF)


@cache
def _load(name: str) -> RuleSet:
    regions: Sequence[Region] = import_module(f"scorer.regions.{_MODULE_OF[name]}").REGIONS
    return next(RuleSet(each, preset, users_of) for each in regions for preset in each.presets if preset.name == name)


def all_rules() -> list[RuleSet]:
    return [_load(name) for name in NAMES]


def _bare(title: str) -> str:
    """国标 is 国标麻将, and 广东鸡平胡 is 鸡平胡."""
    return fold(title).removesuffix("麻将").removeprefix("广东").removeprefix("jj")


def rules_named(name: str) -> RuleSet:
    folded = fold(name)
    if folded in _MODULE_OF:
        return _load(folded)
    for rules in all_rules():
        if _bare(folded) in map(_bare, [*rules.preset.names[1:], *rules.preset.aliases.split()]):
            return rules
    hint = nearest(folded, NAMES) or tr("The rule sets are {names}.", names=listed(NAMES))
    if folded.endswith(".toml"):
        hint = tr("Give a house-rules file with --rules.")
    raise SettingError("unknown-word", sentences(tr("There is no rule set `{name}`.", name=name), hint))


def users_of(spelling: str) -> list[str]:
    return [format(rules) for rules in all_rules() if rules.vocabulary.knows(spelling)]


def is_known_word(field: str) -> bool:
    """Whether some rule set reads this field."""
    return any(rules.vocabulary.reads(field) for rules in all_rules())
