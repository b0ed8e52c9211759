"""The answer to "may it win?": a yes or a no, perhaps with a reason."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scorer.rules.refusals import conflict
from scorer.rules.ruleset import RuleSet
from scorer.study.answer_reader import read_answer
from scorer.study.answers import INVALID, Answer
from scorer.text.language import tr

# Words that a reason may follow at once, and those that must be a clause alone: 对 also begins 对对和.
_YES = (
    "(?:yes|yeah|yep)(?![a-z])|能和|可以和?(?!吗)|はい|(?:和了)?できる|和了可|(?:和了|あが|上が|アガ)れる|[○〇◯⭕✓✔√✅]"
)
_YES_ALONE = "y|valid|(?:it )?wins?|(?:it )?can(?: win)?|能|是的?|和|对|行"
_NO = (
    "nope|no(?= +(?:no|not|because|since|it|only|there)(?![a-z]))|不能和?|不可以和?|不行|いいえ|(?:和了)?できない"
    "|(?:和了|あが|上が|アガ)れない|[✕✖✗✘❌]"
)
_NO_ALONE = "no?|不|不是|不对|否|[×x]"
_PAUSE = r"[,、;:.。!()]| -"
_CLAUSE = re.compile(
    rf"(?:^|(?<=[,、;:.。!(])) *(?:so |所以)?"
    rf"(?:(?P<no>{_NO}|(?:{_NO_ALONE})(?= *(?:{_PAUSE}|$)))|{_YES}|(?:{_YES_ALONE})(?= *(?:{_PAUSE}|$)))"
)


def yes_or_no(said: str) -> tuple[bool, str] | None:
    """Which it is, and the reason. None if it has neither word."""
    said = said.replace("\ufe0f", "")  # which makes a tick an emoji
    votes = {not found["no"] for found in _CLAUSE.finditer(said)}
    if len(votes) > 1:
        raise conflict(tr("The answer says both that the hand may win and that it may not."))
    return (votes.pop(), _CLAUSE.sub("", said).strip(" ,、;:.。!-")) if votes else None


def with_reason(rules: RuleSet, is_yes: bool, reason: str) -> Sequence[Answer]:
    """A reason must be so, but need not name every pattern."""
    readings = read_answer(rules, reason if is_yes else f"{INVALID}, {reason}")
    if is_yes and not (readings := [each for each in readings if not each.refusal and each.total != 0]):
        raise conflict(tr("The answer says both that the hand may win and that it may not."))
    return [replace(each, is_partial=True) for each in readings]
