"""The learner's pages: the glossary, the drill and homework. All that they remember is in the page."""

from base64 import b64decode
from typing import get_args

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorer.api import forms, rules
from scorer.api.hands import DEFAULT
from scorer.api.study import Tutor, sheet_text
from scorer.model.study import Exercise, Move, Reply
from scorer.report import breakdown, html, marks, paper, pictures, rulebook
from scorer.report.document import PatternName
from scorer.text.language import local_name, tr
from scorer.web.pages import as_tapped, game_asked_for, served

routes = Blueprint("learn", __name__, url_prefix="/learn")

_A_DRILL = 10  # problems
_MOVES: dict[str, Move] = {move: move for move in get_args(Move)}


def _name() -> str:
    return request.values.get("rules", DEFAULT)


def _rules() -> forms.RuleSet:
    """A game's own, with its options, or else those that are named."""
    own = forms.Opened(game_asked_for()).rules if "file" in request.args else None
    return own or served().shelf.rules(_name())


def _address(term: PatternName) -> str:
    is_house = _name().lower().endswith(".toml") and _rules().name == term.rules
    name = _name() if is_house else term.rules
    return url_for("learn.pattern", rules=name, id=term.id, file=request.args.get("file"))


@routes.before_app_request
def _explain_terms() -> None:
    g.terms = html.address_of.set(_address)


@routes.teardown_app_request
def _stop_explaining(_: BaseException | None) -> None:
    if "terms" in g:
        html.address_of.reset(g.pop("terms"))


def _statement(exercise: Exercise) -> Markup:
    return Markup(paper.statement(exercise))


def _page(template: str, **shown: object) -> str:
    choices = forms.rule_choices(served().shelf, for_hands=True)
    return render_template(template, name=_name(), choices=choices, statement=_statement, **shown)


@routes.get("")
def start() -> str:
    return _page("learn.html", topics=Tutor(_rules()).topics(), patterns=_rules().patterns)


@routes.get("/glossary")
def glossary() -> str:
    """With a hand's `line` it is part of a page, and each pattern is asked of that hand."""
    found = rules.glossary(_rules(), request.args.get("find", ""))
    return _page("opened.html" if "line" in request.args else "glossary.html", found=found, worth=rulebook.worth)


@routes.get("/pattern")
def pattern() -> str:
    in_force, id, line = _rules(), request.args["id"], request.args.get("line")
    verdict = breakdown.verdict(Tutor(in_force).why(id, line)) if line else []
    body = html.fragment([*as_tapped(verdict, in_force, line or ""), *rulebook.entry(rules.entry_for(in_force, id))])
    return render_template("opened.html", body=Markup(body + pictures.faces_for(body)))


@routes.get("/drill")
def drill() -> ResponseReturnValue:
    """The address holds the state before a move, and the move. So a reload or a second tap changes nothing."""
    tutor, given = Tutor(_rules()), request.args
    if "state" not in given:
        level = int(given["level"]) if given.get("level") in ("1", "2", "3") else None
        first = tutor.first_turn(_A_DRILL, topic=given.get("topic") or None, level=level)
        return redirect(url_for("learn.drill", rules=_name(), state=first.state))
    answer = ", ".join(filter(str.strip, [*given.getlist("pick"), given.get("answer", "")]))
    move = _MOVES.get(given.get("move", "answer" if answer else ""))
    asked = tutor.turn(given["state"])
    turn = tutor.turn(asked.state, move, answer) if move else asked
    is_over = bool(turn.reply and turn.reply.is_over)
    return _page(
        "drill.html",
        turn=asked if is_over else turn,
        after=turn if is_over else None,
        reply=marks.replied(turn.reply) if turn.reply else [],
        ending=marks.drill_ending(turn._replace(to_practise={})),
    )


@routes.get("/homework")
def homework() -> str:
    return _page("homework.html")


@routes.post("/homework/text")
def text_of_file() -> ResponseReturnValue:
    try:
        data = b64decode(request.form["data"])
    except ValueError:
        abort(400)
    return {"text": sheet_text(request.form["name"], data)}


@routes.post("/homework")
def problems() -> ResponseReturnValue:
    """The sheet to answer, its marks, or the file to hand in."""
    sheet = Tutor(_rules()).sheet(request.form["sheet"], tr("Problem sheet"))
    answers = request.form.getlist("answer") or [each.answer for each in sheet.problems]
    if request.form.get("do") == "save":
        return {"text": sheet.handed_in(answers)}
    exercises = sheet.exercises()
    found = sheet.marks(answers) if request.form.get("do") == "mark" else []
    replies = [
        (mark.verdict, marks.replied(Reply(each.problem, mark, is_over=True)))
        for each, mark in zip(exercises, found, strict=False)
    ]
    titles = [local_name(each.rules.preset.names) for each in sheet.problems]
    return _page("problems.html", exercises=exercises, titles=titles, answers=answers, replies=replies)
