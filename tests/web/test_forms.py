"""A form is a faithful view of a line: what a browser would send back scores as the line did."""

import json
import os
import re
from contextlib import suppress
from dataclasses import replace
from html import unescape
from html.parser import HTMLParser
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from scorer.api import controls, filling, forms
from scorer.api.games import Folder, OpenGame
from scorer.game import hints
from scorer.game.events import ALSO, parse_line
from scorer.game.replay import replay
from scorer.game.sheet import sheet_of
from scorer.model.errors import GameError
from scorer.regions.registry import NAMES, rules_named
from scorer.text.language import speaking
from scorer.web.app import create_app
from tests.game.support import saved, text_of
from tests.support import ROOT, cli
from tests.web.support import LINES

SHARED = ROOT.parent / "shared" / "cases"
EVERY_LINE = bool(os.environ.get("SCORER_EVERY_LINE"))  # of those, and not a sample


class Page(HTMLParser):
    """The fields that a browser sends, by the conditions that its script obeys."""

    def __init__(self, html):
        super().__init__()
        self.fields, self.needed, self._when, self._open = [], [], "", None
        self.feed(re.sub("<symbol.*</symbol>", "", html))  # the tiles' faces are most of a page

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "fieldset":
            self._when = given.get("data-when", "")
        elif tag in ("select", "textarea"):
            self._open = given.get("name")
        elif tag == "option" and "selected" in given:
            self.fields.append((self._when, self._open, given["value"]))
        elif tag == "input" and "name" in given and "disabled" not in given:
            if "checked" in given or given.get("type") not in ("radio", "checkbox"):
                self.fields.append((self._when, given["name"], given.get("value") or ""))
            if "required" in given:
                self.needed.append((self._when, given["name"]))

    def handle_data(self, data):
        if self._open and self.lasttag == "textarea":
            self.fields.append((self._when, self._open, data))
            self._open = None

    def sent(self):
        found = {}

        def holds(when):
            name, _, values = when.partition("=")
            return not when or found.get(name, [""])[0] in values.split(",")

        for when, name, value in self.fields:
            if holds(when):
                found.setdefault(name, []).append(value)
        assert all(any(found.get(name, ())) for when, name in self.needed if holds(when))
        return found


@pytest.fixture(scope="module")
def page(folder):
    return create_app(Folder(str(folder))).test_client()


def told(text):
    game = replay(text)
    values = [[(win.value.fan, len(win.value.hits)) for win in each.wins] for each in game.history]
    sheet = sheet_of(game)
    rounds = [replace(each, notes=()) for each in sheet.rounds]  # a note or a fault may quote the spelling
    faults = [(each.line, each.code) for each in sheet.faults]
    return values, rounds, sheet.to_dict() | {"rounds": None, "faults": faults}, game.dues()


def check_lines(page, folder, text, most=None):
    """Each line through its form, with no help from the server's own check for a line that is untouched."""
    path = folder / "lines.txt"
    path.write_text(text, "utf-8")
    game, lines, before = replay(text), text.split("\n"), told(text)
    played = [line for each in game.history for line in each.lines if len(game.read_as.get(line.number, ())) < 2]
    for line in Random(text).sample(played, min(most or len(played), len(played))):
        sent = Page(page.get(f"/game/enter?file=lines.txt&number={line.number}").text).sent()
        again = filling.line_of(sent)
        assert "say" not in sent and again.partition("#")[2].strip() == line.text.partition("#")[2].strip(), line.text
        assert told("\n".join([*lines[: line.number - 1], again, *lines[line.number :]])) == before, (line.text, again)
        assert forms.says_the_same(forms.Opened(OpenGame.existing(str(path))), line.number, again), (line.text, again)


@pytest.mark.parametrize(("options", "lines"), LINES)
def test_lines_as_people_write_them(page, folder, options, lines):
    check_lines(page, folder, text_of(options, lines))


@pytest.mark.parametrize("rules", NAMES)
@settings(max_examples=2, derandomize=True, deadline=None, phases=[Phase.generate])
@given(chance=st.integers().map(Random))
def test_any_line_of_any_rules(page, folder, rules, chance):
    text, words = text_of(f"rules:{rules}"), rules_named(rules).words
    for _ in range(6):
        game = replay(text)
        seats = chance.sample(game.players, len(game.players))
        line = hints.example_line(game.rules, chance.choice(hints.examples(game))[0]).format(*seats)
        for word in chance.sample(words, min(len(words), 6)):
            values = [seats[1]] if word.kind and word.kind.names_players else word.kind and word.kind.example.split("|")
            more = chance.choice([word.name, *word.aliases]) + (f":{chance.choice(values)}" if values else "")
            line += f" {more}" if is_sound(game, text, f"{line} {more}") else ""
        line += chance.choice(["", "  # Ann: 3han, or 4?"])
        text += f"{line}\n" if is_sound(game, text, line) else ""
    check_lines(page, folder, text)


def opens(text):
    try:
        return replay(text)
    except GameError:
        return None


def is_sound(game, text, line):
    """As notation, after that text. A replay would also try every refused line as speech."""
    with suppress(GameError):
        parsed = parse_line(0, line, game.kinds)
        return not replay(text + line).read_as if parsed.kind is ALSO else game.after([parsed])


@pytest.mark.skipif(not SHARED.is_dir(), reason="there is no ../shared/cases beside the checkout")
@pytest.mark.parametrize(
    "name", ["games", "more-games", "club", "table-rules", "table-talk", "speech", "faults", "tenhou-games"]
)
def test_the_lines_of_the_shared_games(page, folder, name):
    cases = map(json.loads, (SHARED / f"{name}.jsonl").read_text("utf-8").splitlines())
    games = [case["game"] for case in cases if "game" in case and ".toml" not in case["game"]]
    games = list(filter(opens, games if EVERY_LINE else Random(0).sample(games, min(len(games), 12))))
    assert games
    for text in games:
        check_lines(page, folder, text, most=None if EVERY_LINE else 3)


def opened(page, folder, options, lines, address):
    saved(folder, options, lines)
    return page.get(f"/game/enter?file=game.txt&{address}").text


def preview(page, sent, **changed):
    return page.post("/game/preview?file=game.txt", data=sent | changed).text


def test_a_line_saved_untouched_keeps_every_byte(page, folder):
    sent = Page(opened(page, folder, "", "b  ３番 40符 ron 点炮:c 立直   #disputed ", "number=3")).sent()
    before = (folder / "game.txt").read_bytes()
    assert page.post("/game/save?file=game.txt", data=sent).status_code == 303
    assert (folder / "game.txt").read_bytes() == before


def test_what_has_no_control_is_shown_and_can_be_taken_off(page, folder):
    sent = Page(opened(page, folder, "rules:hongkong", "B as:plain flowers:2f tsumo minimum:0", "number=3")).sent()
    assert sent["kept"] == ["flowers:2f", "minimum:0"]
    assert "minimum" not in filling.line_of(sent | {"kept": ["flowers:2f"]})


def test_a_declared_riichi_is_ticked(page, folder):
    html = opened(page, folder, "", "riichi A; draw; riichi C", "kind=win")
    assert re.findall('value="(.)" checked disabled', html) == ["C"]


@pytest.mark.parametrize(("rules", "word"), [("sichuan", "gangpao"), ("sichuan", "chankan"), ("hongkong", "chankan")])
def test_what_moves_money_is_offered_beside_a_stated_value(page, folder, rules, word):
    sent = Page(opened(page, folder, f"rules:{rules}", "", "kind=win").replace(f'"{word}"', f'"{word}" checked'))
    assert ("", "word", word) in sent.fields


@pytest.mark.parametrize(
    ("rules", "line", "shown"),
    [
        ("taiwan", "B 3tai from:A", "dealer has 1 tai more"),
        ("sichuan", "B 7fan from:A", "7 is over the cap of 3"),
        ("hongkong", "B 11fan from:A", "11 is over the cap of 10"),
    ],
)
def test_the_preview_explains(page, folder, rules, line, shown):
    saved(folder, f"rules:{rules}")
    assert shown in preview(page, {"say": line}) and "over the cap" not in preview(page, {"say": "B 3fan from:A"})


@pytest.mark.parametrize(
    ("typed", "number"),
    [("7,700", "7700"), ("７，７００", "7700"), ("2,000/4,000", "2000/4000"), ("0,5", "0.5"), ("−1 000", "-1000")],
)
def test_numbers_as_people_type_them(typed, number):
    assert filling.line_of({"amount.points": [typed]}) == f"points:{number}"


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("rules", ["tenhou", "mcr", "sichuan", "hongkong", "harbin"])
def test_no_refusal_of_taps_is_in_notation(page, folder, rules, lang):
    saved(folder, f"rules:{rules}")
    loaded, chance = rules_named(rules), Random(rules)
    flags = [word.name for word in loaded.words if not word.kind and word.name.isascii() and word.role is None]
    refusals = []
    for _ in range(12):
        sent = {"name": "B", "word.way": "from:C", "key.as": chance.sample(sorted(loaded.patterns), 2), "lang": lang}
        answer = page.post(f"/game/preview?file=game.txt&lang={lang}", data=sent | {"word": chance.choice(flags)})
        refusals += [answer.text] if answer.status_code == 422 else []
    page.delete_cookie("lang")
    assert refusals and [each for each in refusals if re.search("<code>|`|as:|from:", each)] == []


def test_a_refusal_names_controls_by_their_labels():
    with speaking("zh"):
        said = controls.in_own_words(rules_named("tenhou"), "`ippatsu` `as:pinfu`. Try `scorer rules`.")
    assert said == "“一发” “平和”."


@pytest.mark.parametrize("rules", NAMES)
def test_every_meld_that_can_be_tapped_is_taken(folder, rules):
    at = forms.Opened(OpenGame.existing(str(saved(folder, f"rules:{rules}"))))
    for kind in (each for each in forms.offer(at.game) if each.forms):
        made = [each.value for control in forms.entry_form(at, kind.keyword).first for each in control.choices]
        assert {each.partition(":")[2].partition("@")[0] for each in made} >= {form.call for form in kind.forms}
        for each in (each for each in made if each.startswith("B:")):
            assert opens(text_of(f"rules:{rules}", f"B:egg; {each}" if "+" in each else each))


def test_a_refusal_draws_its_tiles(page):
    answer = page.post("/hand", data={"hand": "123m456p789s1122z +3z"}).text
    refusal = re.search('<p class="bad">(.*?)</p>', answer)[1]
    assert refusal.count("<svg") == 3 and "3z" not in re.sub("<.*?>", "", refusal)


def seen(html):
    return " ".join(unescape(re.sub("(?s)<code>.*?</code>|<.*?>", " ", html)).split())


def link(html, label):
    return unescape(re.search(f'href="([^"]*)">{label}<', html)[1])


def save(page, sent):
    assert page.post("/game/save?file=game.txt", data=sent).status_code == 303


@pytest.mark.parametrize("place", [{}, {"do": "insert", "number": 3}, {"do": "edit", "number": 3}])
def test_what_is_partly_understood_opens_the_form(page, folder, place):
    path = saved(folder, "rules:changchun", "draw", "大伟 小丽 C D")
    before, refusal = path.read_bytes(), preview(page, place, old="draw", say="小丽自摸飘胡，旋风腿")
    html = page.get(link(refusal, "Fill in the form with the rest")).text
    assert "“旋风腿” was not understood" in html and "piao" not in seen(refusal + html) and path.read_bytes() == before
    assert Page(html).sent()["key.as"] == ["piao"]
    save(page, Page(html).sent())
    new = "小丽 as:piao tsumo"
    lines = {None: ["draw", new], "insert": [new, "draw"], "edit": [new]}[place.get("do")]
    assert path.read_text("utf-8").splitlines()[2:] == lines


def test_a_removal_gives_the_hand_in_words_and_the_totals(page, folder):
    html = opened(page, folder, "", "B mangan from:A; also C 1han 30fu from:A", "do=remove&number=4")
    assert "Line 4 was: C from A (1 han 30 fu)" in seen(html)
    assert "(1 han 30 fu)”: A 17,000 B 33,000 C 25,000" in seen(preview(page, Page(html).sent()))


def test_what_is_taken_back_is_named_in_words_and_can_be_put_back(page, folder):
    path = saved(folder, "", "draw 听牌:b,a  # close")
    before, version = path.read_bytes(), page.get("/game/version?file=game.txt").text
    html = page.post("/game/undo?file=game.txt&lang=zh", data={"version": version}, follow_redirects=True).text
    page.delete_cookie("lang")
    assert "已撤销：流局" in html and "draw" not in seen(html)
    sent = Page(page.get(unescape(re.search('href="([^"]*say=[^"]*)"', html)[1])).text).sent()
    save(page, sent)
    assert "say" not in sent and path.read_bytes() == before


@pytest.mark.parametrize(
    ("rules", "lines", "said"),
    [
        ("tuidaohu", "B as:plain horses:1m; C as:plain", "Horses due"),
        ("changchun", "draw; B [123m] 555p789s45s99p+3s duibao bao:1z", "counted as said"),
    ],
)
def test_notes_have_no_notation(page, folder, rules, lines, said):
    saved(folder, f"rules:{rules}", lines)
    for address in ("/game?", "/game/line?number=4&"):
        html = page.get(f"{address}file=game.txt").text
        assert said in html and not re.search("<code>|<pre>|`", html)


@pytest.mark.parametrize(
    ("rules", "line", "sum"),
    [
        ("hongzhong hit-pays:again", "C as:plain hits:1", "+6, birds that hit +6 (Hits: 1, so 1 × 2 more), in all +12"),
        ("jipinghu", "C 3fan from:A hits:1", "birds that hit +"),
    ],
)
def test_birds_add_up_and_are_on_the_sheet(page, folder, rules, line, sum):
    saved(folder, f"rules:{rules}", line)
    assert sum in preview(page, {"say": line}) and sum in page.get("/game?file=game.txt").text
    assert ", birds that hit</small>" in page.get("/game/sheet?file=game.txt").text


@pytest.mark.parametrize("rules", ["tuidaohu", "hongzhong"])
def test_a_robbed_kong_is_in_sight_where_no_other_discard_wins(page, folder, rules):
    assert "Robbed a kong" in opened(page, folder, f"rules:{rules}", "", "kind=win").partition('name="mode"')[0]


def test_an_egg_is_three_taps(page, folder):
    path = saved(folder, "rules:changchun")
    html = page.get(link(page.get("/game?file=game.txt").text, "Egg")).text
    save(page, Page(html.replace('value="B:egg" aria', 'value="B:egg" checked aria')).sent())
    assert "ankan" not in html and path.read_text().endswith("\nB:egg\n")


def test_a_transfer_is_marked_as_paid_once(page, folder):
    path = saved(folder, "rules:pad", "B 3 from:Dev_Lee; fee C:2", "A B C Dev_Lee")
    saved(folder, "rules:pad", name="other.txt")
    assert "Mark as paid" not in page.get("/game/settle?file=game.txt&with=other.txt").text
    html = page.get("/game/settle?file=game.txt&rate=0,5").text
    for _ in range(2):
        action, form = re.search('(?s)action="(/game/paid.*?)"(.*?)</form>', html).groups()
        taps = [page.post(unescape(action), data=Page(form).sent(), follow_redirects=True).text for _ in range(2)]
        html = taps[0]
        assert "disabled>Undo" in html and "saved nothing" in taps[1]
    assert sorted(path.read_text().splitlines()[4:]) == ["paid C table 2", "paid Dev_Lee B 1.5"]
    assert "Nobody owes" in html
    assert "Nobody owes" in page.get("/game/settle?file=game.txt").text  # as on another phone, or from a copy
    assert path.read_text().startswith("game rules:pad rate:0.5\n")


def test_settling_up_can_end_the_game(page, folder):
    path = saved(folder, "", "B mangan tsumo")
    sent = Page(page.get(link(page.get("/game/settle?file=game.txt").text, "End the game")).text).sent()
    html = page.post("/game/save?file=game.txt", data=sent, follow_redirects=True).text
    assert path.read_text().endswith("\nend\n") and "Mark as paid" in html and "End the game" not in html


def test_a_game_of_results_shows_no_scores_and_no_rules(page, folder):
    path = saved(folder, "", "net A:+30 B:-12.5 C:-17.5 D:0; paid B A 5")
    pages = [page.get(f"/game{each}?file=game.txt").text for each in ("", "/sheet")]
    pages.append(re.search("(?s)file=game.txt.*?</a>", page.get("/").text)[0])
    for shown in (cli("game", "show", path).stdout, *pages):
        assert "-12.5" in shown.replace("−", "-") and not re.search("25,?000|Japanese", shown)


@pytest.mark.parametrize("rules", NAMES)
def test_every_choice_of_an_option_has_a_label(rules):
    form = forms.options_form(rules_named(rules))
    choices = (each for control in (*form.first, *form.more) for each in control.choices)
    assert {each.value for each in choices if each.label == each.value} <= {"1", "2", "3", "4", "136", "144"}
