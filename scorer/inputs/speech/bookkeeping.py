"""The spoken forms of `resume`, `final` and `penalty`."""

from scorer.inputs.speech.scene import Misread, Scene
from scorer.inputs.speech.statement import Statement
from scorer.notation.parser import split_field
from scorer.rules.lines import PENALTY
from scorer.text.language import tr


def tally_line(said: Statement, scene: Scene) -> str:
    if len(said.tallies) != 1:
        raise Misread(tr("A line tells of one thing: a win, a draw or a foul."))
    (keyword,) = said.tallies
    words = said.shares[0].words
    deals = [split_field(word)[1] for word in words if word.startswith("deal:")]
    words = [
        word + deals.pop(0) if word.startswith("round:") and deals else word
        for word in words
        if not word.startswith("deal:")
    ]
    is_a_loss = keyword == PENALTY.keyword  # whether or not it is said with a minus
    figures = [
        f"{scene.name(scene.seat(who))}:{amount.lstrip('-') if is_a_loss else amount}" for who, amount in said.figures
    ]
    if said.lists or not said.is_only_words or not (words or figures):
        raise Misread(tr(next(kind.advice for kind in scene.rules.flow.lines if kind.keyword == keyword)))
    return " ".join([keyword, *words, *figures])
