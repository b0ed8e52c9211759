"""Each payment is the base and the tai, with more tai where the dealer pays or is paid."""

from scorer.model.amounts import shown
from scorer.model.hand import DEALER
from scorer.model.payments import HAND, Reason, Transfer
from scorer.model.phrases import Phrase
from scorer.regions import chinese
from scorer.regions.taiwan.words import DI, PER_TAI, STREAK_TAI
from scorer.rules.options import Options
from scorer.text.language import phrase


def dealers_tai(streak: int, options: Options) -> int:
    return 1 + options[STREAK_TAI] * streak


def dealers_working(streak: int, options: Options) -> Phrase:
    if not streak:
        return phrase("A payment to or from the dealer has 1 tai more.")
    total = f"1 + {options[STREAK_TAI]} × {streak} = {dealers_tai(streak, options)}"
    return phrase(
        "At a streak of {streak}, a payment to or from the dealer has {sum} tai more.", streak=streak, sum=total
    )


def payment(payer: int, payee: int, tai: int, for_dealer: int, options: Options, reason: Reason = HAND) -> Transfer:
    more = for_dealer if DEALER in (payer, payee) else 0
    di, each = options[DI], options[PER_TAI]
    counted = f"({tai} + {more})" if more else tai
    why = f"{shown(di)} + {counted} × {shown(each)}"
    return chinese.staked(payer, payee, di + (tai + more) * each, options, why, reason)
