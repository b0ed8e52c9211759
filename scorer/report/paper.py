"""A sheet of problems to print, and its key."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from scorer.model.errors import HandError
from scorer.model.facts import TILE_ROLES
from scorer.model.hand import DEALER, Hand, Said
from scorer.notation.words import FLOWERS, FROM, NAMED, QUESTIONS, RON, ROUND, SEAT, TSUMO, Word
from scorer.report import breakdown
from scorer.report.document import Block, Pictured, Text
from scorer.report.html import as_text, fragment, page, prose
from scorer.report.laying import hand_rows, pictured, reading
from scorer.report.pictures import pictures
from scorer.report.problems import answer_line, problem_line
from scorer.rules.patterns import pattern_names
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import checked
from scorer.scoring.evaluate import Scored, every_value
from scorer.scoring.outcomes import refusal_of, result_of
from scorer.study.questions import asked_waits
from scorer.study.topics import Problem
from scorer.text.display import WIND_NAMES, seat_name
from scorer.text.language import listed, local_name, tr, with_aside, with_detail

_STYLE = Path(__file__).with_name("paper.css")


def _how_it_was_won(hand: Hand) -> Iterator[str]:
    facts = hand.words.facts
    if ROUND in facts:
        yield tr("{wind} round", wind=local_name(WIND_NAMES[facts[ROUND]]))
    if SEAT in facts:
        winner, discarder = with_aside(seat_name(facts[SEAT]), tr("the dealer") * (facts[SEAT] == DEALER)), facts[FROM]
        if TSUMO in facts:
            yield tr("{winner} wins by self-draw", winner=winner)
        elif discarder is None:
            yield tr("{winner} wins on a discard", winner=winner)
        else:
            yield tr("{winner} wins on {loser}'s discard", winner=winner, loser=seat_name(discarder))


def _fact(said: Said) -> str:
    """As HTML, since tiles are drawn."""
    assert isinstance(said.word, Word)
    what, kind, value = tr(said.word.help), said.word.kind, said.value
    values = value if isinstance(value, tuple) else (value,)
    if kind is None:
        return prose(what)
    if said.word is FLOWERS and isinstance(value, tuple):
        return prose(tr("Flowers: {tiles}", tiles="")) + pictures(pictured(value))
    if said.word.role in TILE_ROLES and isinstance(value, tuple):
        return prose(with_detail(what, " ")) + pictures(pictured(value))
    return prose(with_detail(what, listed(seat_name(each) if kind.names_players else str(each) for each in values)))


def _statement(rules: RuleSet, problem: Problem) -> str:
    hand, outcome = problem.hand, problem.scored
    if hand.tiles:
        rows = hand_rows(hand, hand.words.facts[SEAT], rules.scoring.PLAYERS)
        shown = pictures(Pictured(problem_line(rules, hand), rows))
    else:
        assert isinstance(outcome, Scored)
        names = pattern_names(outcome.value.hits) or tr("A plain win")
        shown = f"<b>{as_text(names if NAMED in hand.words.facts else rules.wording.worth(outcome.value) or names)}</b>"
    told = (RON, TSUMO, FROM, SEAT, ROUND, *QUESTIONS)
    others = (said for said in hand.words if said.word not in told and said.word.role != "value")
    facts = "".join(f"<li>{each}</li>" for each in (*map(as_text, _how_it_was_won(hand)), *map(_fact, others)))
    return f'<div class="hand">{shown}</div><ul>{facts}</ul>'


def _working(rules: RuleSet, problem: Problem) -> list[Block]:
    outcome, hand = problem.scored, problem.hand
    if (waits := asked_waits(outcome)) is not None:
        left = (hand.words.facts[SEAT] - 1) % rules.scoring.PLAYERS  # some rules ask who fed a meld; anyone will do
        fed = hand._replace(melds=tuple(meld._replace(feeder=left) if meld.is_open else meld for meld in hand.melds))
        values = (every_value(rules, checked(rules, fed._replace(winning=tile))) for tile in waits)
        return [Text([reading(result_of(Scored(rules, each[0]))) for each in values if each])]
    if isinstance(outcome, HandError):
        return [Text([outcome.message]), *breakdown.refusal_details(refusal_of(outcome))]
    sums = (
        with_detail(seat_name(each.payer), each.why)
        for each in outcome.transfers
        if each.why and each.payer is not None
    )
    return [*breakdown.valuation(result_of(outcome))[1:], Text(list(dict.fromkeys(filter(None, sums))))]


def sheet_and_key(
    name: str, rules: RuleSet, options: Mapping[str, str], problems: Sequence[Problem], question: str, seed: int
) -> list[str]:
    in_force = with_aside(local_name(rules.preset.names), listed(f"{key}:{value}" for key, value in options.items()))
    source, answer = " · ".join([in_force, tr("Seed {seed}", seed=seed)]), tr("Answer")
    about = f'<p class="quiet">{as_text(source)}</p><p>{prose(question)}</p>'
    lines = "".join(f"<span>{as_text(each)}</span>" for each in (tr("Name"), tr("Date")))
    room = f'<div class="room"></div><div class="blanks answer"><span>{as_text(answer)}</span></div>'
    solved = [
        f'<p class="good">{as_text(answer_line(rules, each.answer))}</p>'
        f'<div class="working">{fragment(_working(rules, each))}</div>'
        for each in problems
    ]

    def printed(title: str, head: str, endings: Sequence[str]) -> str:
        items = (
            f'<li class="problem">{_statement(rules, each)}{ending}</li>\n'
            for each, ending in zip(problems, endings, strict=True)
        )
        return page(
            title, f"<h1>{as_text(title)}</h1>{head}{about}<ol>{''.join(items)}</ol>", _STYLE.read_text("utf-8")
        )

    return [
        printed(name, f'<div class="blanks">{lines}</div>', [room] * len(problems)),
        printed(with_detail(name, tr("key")), "", solved),
    ]
