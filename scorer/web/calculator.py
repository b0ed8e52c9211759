"""One hand with no game: its score, or its waits."""

from contextlib import suppress

from flask import Blueprint, render_template, request

from scorer.api.hands import Scorer
from scorer.model.errors import HandError
from scorer.regions.registry import DEFAULT
from scorer.report import breakdown, waits
from scorer.report.document import Block, Text
from scorer.scoring.outcomes import refusal_of
from scorer.text.language import language
from scorer.web.club import rule_choices
from scorer.web.controls import keypad, seats
from scorer.web.folder import served
from scorer.web.hand_forms import hand_form
from scorer.web.lines import line_of

routes = Blueprint("calculator", __name__)


@routes.get("/hand")
def form() -> str:
    name = request.args.get("rules", DEFAULT)
    rules = served().rules(name)
    rules.require_hands()
    choices, tiles = rule_choices(for_hands=True), keypad(rules, seats(rules))
    return render_template("hand.html", name=name, choices=choices, form=hand_form(rules), keypad=tiles)


def _answer(scorer: Scorer, line: str) -> list[Block]:
    try:
        return breakdown.breakdown(scorer.score(line))
    except HandError as refusal:
        blocks: list[Block] = [Text([refusal.message], "bad"), *breakdown.refusal_details(refusal_of(refusal))]
        if refusal.code in ("tile-count", "not-a-win"):
            with suppress(HandError):
                return [*blocks[: refusal.code == "not-a-win"], *waits.blocks(scorer.waits(line))]
        return blocks


@routes.post("/hand")
def preview() -> str:
    scorer, line = (
        Scorer(served().rules_path(request.args.get("rules", DEFAULT)), lang=language.get()),
        line_of(request.form),
    )
    return render_template("preview.html", blocks=_answer(scorer, line), line=line)
