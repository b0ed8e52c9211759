"""What clubs play for beside the points: chips (shuugi), and yakitori for a player who never wins."""

from collections.abc import Sequence

from scorer.model.phrases import later
from scorer.notation.values import COUNT
from scorer.notation.words import Word
from scorer.regions.riichi.words import AKA, IPPATSU, URA
from scorer.rules.flow import Claim
from scorer.rules.lines import LineKind

_FOR_A_YAKUMAN = 5
_EARN_CHIPS = ("ippatsu", "ura-dora", "aka-dora")

# fmt: off
CHIPS = Word[int | None]("chips", later("the chips that each payer gives for it"), "筹码 チップ 祝仪", COUNT, None)
CHIPS_LINE = LineKind("chips", "amounts", later("Chips"),
                      later("Chips are corrected in whole numbers, as in `chips NAME:-4 NAME:+4`."),
                      aliases="筹码 籌碼 チップ 祝儀", is_play=False, may_follow_end=True)
YAKITORI_LINE = LineKind("yakitori", "names", later("Yakitori"),
                         later("Once the game is over, `yakitori NAME` says who never won."),
                         aliases="烧鸡 燒雞 焼き鳥 ヤキトリ", is_play=False, may_follow_end=True)
# fmt: on


def chips_for(claim: Claim) -> int:
    """From each payer. A stated value has no patterns, so its words tell."""
    facts, value = claim.facts, claim.value
    assert value
    if (stated := facts[CHIPS]) is not None:
        return stated
    if value.limit == "yakuman":
        return _FOR_A_YAKUMAN
    if value.hits:
        return sum(hit.value // hit.pattern.value for hit in value.hits if hit.pattern.id in _EARN_CHIPS)
    in_force = value.view.in_force
    ura = facts[URA] if "ura-dora" in in_force else 0
    return (IPPATSU in facts and "ippatsu" in in_force) + facts[AKA] + (ura if isinstance(ura, int) else 0)


def yakitori_paid(winless: Sequence[int], players: int, amount: int) -> list[int]:
    """By player. Each with no win pays each who has one."""
    return [amount * (len(winless) - players if player in winless else len(winless)) for player in range(players)]
