"""The learner's pages: the glossary, the drill and homework. All that they remember is in the page."""

from flask import Blueprint, render_template

routes = Blueprint("learn", __name__, url_prefix="/learn")


@routes.get("")
def start() -> str:
    return render_template("learn.html")
