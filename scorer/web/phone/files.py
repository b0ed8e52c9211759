"""The pages that only the app has: copies of its files, importing them, and making house rules."""

import posixpath
from datetime import date
from io import BytesIO

from flask import Blueprint, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from scorer.api import forms, games
from scorer.api.phone import PhoneShelf
from scorer.web.table import served

routes = Blueprint("phone", __name__, template_folder="templates")


def _shelf() -> PhoneShelf:
    shelf = served().shelf
    assert isinstance(shelf, PhoneShelf)
    return shelf


@routes.app_context_processor
def phone() -> dict[str, PhoneShelf]:
    return {"phone": _shelf()}


@routes.route("/files", methods=["GET", "POST"])
def files() -> str:
    picked = [(each.filename, each.read()) for each in request.files.getlist("picked") if each.filename]
    return render_template("phone/files.html", told=_shelf().take_in(picked))


@routes.get("/files/one")
def export() -> ResponseReturnValue:
    name = request.args["name"]
    kept = _shelf().files.get(name) or abort(404)
    return send_file(BytesIO(kept.text.encode()), "application/octet-stream", True, posixpath.basename(name))


@routes.get("/files/all")
def export_all() -> ResponseReturnValue:
    return send_file(BytesIO(_shelf().archive()), as_attachment=True, download_name=f"scorer-{date.today()}.zip")


@routes.get("/house-rules")
def house_rules() -> str:
    name = request.args.get("rules", games.DEFAULT)
    form = forms.options_form(_shelf().rules(name))
    return render_template("phone/rules.html", name=name, choices=forms.rule_choices(_shelf()), form=form)


@routes.post("/house-rules")
def make_rules() -> ResponseReturnValue:
    base = request.form["drawn-for"]
    options = forms.changed_options(_shelf().rules(base), request.form.to_dict(flat=False))
    return redirect(url_for("club.new", rules=_shelf().make_rules(request.form["title"], base, options)), 303)
