"""What the Worker's Python does with a phone's files. No browser is needed."""

import io
import json
import zipfile
from urllib.parse import urlencode

import pytest
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

import scorer
from scorer.api.games import Club
from scorer.api.phone import PhoneShelf
from scorer.regions.registry import NAMES
from scorer.web.phone.answering import Phone
from tests.app.support import SAMPLE
from tests.support import cli

TOP = "game rules:tenhou date:2026-03-06\nplayers Ann Ben Cho Dev\n"
GAME = TOP + "Ben 3han 30fu from:Ann\ndraw\nCho mangan tsumo\nend\n"
HOUSE_GAME = "game rules:club.toml date:2026-03-06\nplayers A B C D\nB 8fan tsumo\n"


@pytest.fixture
def app(tmp_path_factory):
    return Phone(str(tmp_path_factory.getbasetemp()))


def ask(app, url, form=None, fault="", body=b"", kind="application/x-www-form-urlencoded", cookies=()):
    asked = {"method": "POST" if form or body else "GET", "url": url, "headers": {"content-type": kind}}
    sent = body or urlencode(form or {}, doseq=True).encode()
    answer, content = app.answer(json.dumps(asked | {"cookies": dict(cookies)}), sent, fault)
    return json.loads(answer), content


def take_in(shelf, files):
    return shelf.take_in((name, data if isinstance(data, bytes) else data.encode()) for name, data in files.items())


def holding(files):
    take_in(shelf := PhoneShelf(), files)
    return shelf


def scores(shelf, name):
    return tuple(Club(shelf).game(name).sheet().scores.values())


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_once_it_is_warm_no_list_of_games_waits_for_a_replay(app, monkeypatch):
    take_in(app.shelf, {"a.txt": GAME, "b.txt": HOUSE_GAME, "club.toml": 'base = "mcr"'})
    ask(app, "/hand", cookies={"lang": "zh"})
    list(app.warm_up())
    monkeypatch.delattr("scorer.game.editing.Snapshot.game")
    for url in ("/", "/new", "/standings"):
        answer, page = ask(app, url, cookies={"lang": "zh"})
        assert (answer["status"], b"Cho" in page) == (200, True)


def test_the_first_storage_format_opens(app):
    app.load(json.dumps(SAMPLE["files"]))
    assert (app.shelf.games(), app.shelf.put_away_games()) == (
        ["2026-03-06b.txt", "2026-03-06.txt"],
        ["2026-02-27.txt"],
    )
    assert scores(app.shelf, "2026-03-06.txt") == (19100, 24900, 33000, 23000)
    assert scores(app.shelf, "2026-03-06b.txt") == (-32, 96, -32, -32)


def test_a_copy_is_a_folder_that_the_command_line_reads_and_another_phone_takes_whole(app, tmp_path):
    app.load(json.dumps(SAMPLE["files"]))
    answer, data = ask(app, "/files/all")
    assert answer["saves_as"].endswith(".zip")
    zipfile.ZipFile(io.BytesIO(data)).extractall(tmp_path)
    for name in app.shelf.games():
        assert tuple(scorer.open_game(tmp_path / name).sheet().scores.values()) == scores(app.shelf, name)
    assert cli("game", "standings", tmp_path).exit_code == 0
    other = holding({"copy.zip": data})
    assert {name: kept.text for name, kept in other.files.items()} == {at["name"]: at["text"] for at in SAMPLE["files"]}
    assert other.games() == app.shelf.games()
    before = dict(other.files)
    assert all("here already" in message for _, message in take_in(other, {"copy.zip": data})) and other.files == before
    answer, data = ask(app, "/files/one?name=周五.toml")
    assert (answer["saves_as"], data) == ("周五.toml", (tmp_path / "周五.toml").read_bytes())


@pytest.mark.parametrize("copy", [GAME, GAME.replace("\n", "  # note\r\n"), "Friday\n" + GAME, GAME.encode("utf-16")])
def test_a_copy_counts_once(copy):
    shelf = holding({"a.txt": GAME})
    assert take_in(shelf, {"a (1).txt": copy}) == [(True, "a.txt is here already.")] and list(shelf.files) == ["a.txt"]


@pytest.mark.parametrize(
    ("old", "new"), [("Cho mangan tsumo\nend\n", ""), ("end", "draw\nend"), ("3han", "4han"), ("Ben", "Benny")]
)
def test_a_copy_that_has_drifted_is_kept_but_not_counted(old, new):
    shelf = holding({"a.txt": GAME})
    ((is_well, message),) = take_in(shelf, {"a.txt": GAME.replace(old, new)})
    assert not is_well and "put away" in message
    assert (shelf.games(), shelf.put_away_games(), shelf.files["a.txt"].text) == (["a.txt"], ["a-2.txt"], GAME)


@pytest.mark.parametrize(
    "other",
    [
        TOP + "Dev haneman tsumo\nAnn 1han 30fu from:Cho\ndraw tenpai:Ann\nend\n",
        GAME.replace("03-06", "03-07"),
        GAME.replace("Ann", "Eve").replace("Ben", "Fay").replace("Cho", "Gus"),
    ],
)
def test_another_game_of_the_same_name_overwrites_nothing(other):
    shelf = holding({"a.txt": GAME})
    assert take_in(shelf, {"a.txt": other}) == [(True, "Imported a-2.txt.")]
    assert [shelf.files[name].text for name in shelf.games()] == [other, GAME]


def test_other_house_rules_of_the_same_name_change_no_score():
    shelf = holding({"club.toml": 'base = "mcr"\n', "a.txt": HOUSE_GAME})
    theirs = {"b.txt": HOUSE_GAME.replace("06", "07"), "club.toml": 'base = "mcr"\nstake = 5\n'}
    take_in(shelf, theirs)
    assert [scores(shelf, name)[1] for name in ("a.txt", "imported/b.txt")] == [48, 240]
    assert all("here already" in message for _, message in take_in(shelf, theirs))
    take_in(shelf, {"c.txt": HOUSE_GAME.replace("06", "08"), "club.toml": "stake = ["})
    with pytest.raises(scorer.GameError, match="not on this phone"):
        scores(shelf, "imported-2/c.txt")


def test_a_game_whose_house_rules_are_yet_to_come_counts_once_too():
    shelf = holding({"a.txt": HOUSE_GAME})
    assert take_in(shelf, {"b.txt": HOUSE_GAME + "# again\n"}) == [(True, "a.txt is here already.")]


def test_house_rules_may_follow_their_game_and_have_lain_in_another_folder():
    shelf = holding({"a.txt": HOUSE_GAME.replace("club", "../rules/club")})
    take_in(shelf, {"club.toml": 'base = "mcr"\nstake = 2\n'})
    assert scores(shelf, "a.txt")[1] == 96


@pytest.mark.filterwarnings("ignore:.*read as")
def test_a_game_from_a_chinese_windows_keeps_its_names():
    text = "game rules:mcr\r\nplayers 小明 小红 老王 阿强\r\n小红 8fan tsumo # 自摸清一色\r\n"
    assert holding({"周五.txt": text.encode("gbk")}).files["周五.txt"].text == text


@pytest.mark.parametrize(
    ("name", "data", "why"),
    [
        ("list.txt", "eggs\nmilk\n", "neither a game nor house rules"),
        ("empty.txt", "", "neither a game nor house rules"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0", "binary file"),
        ("club.toml", 'base = "mcr"\nstaek = 2\n', "staek"),
        ("cut.zip", zipped({"b.txt": GAME})[:-30], "damaged or too large"),
        ("huge.zip", zipped({"b.txt": " " * (21 << 20)}), "damaged or too large"),
        ("none.zip", zipped({}), "no game"),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value else "",
)
def test_what_cannot_be_imported_is_named_and_the_rest_goes_in(name, data, why):
    told = dict(take_in(shelf := PhoneShelf(), {name: data, "a.txt": GAME}))
    assert name in told[False] and why in told[False] and list(shelf.files) == ["a.txt"]


def test_a_zip_names_nothing_outside_the_shelf():
    data = zipped({"../../a.txt": GAME, "__MACOSX/._a.txt": "x", ".DS_Store": "x", "night/": ""})
    assert take_in(PhoneShelf(), {"night.zip": data}) == [(True, "Imported a.txt.")]


def test_importing_takes_more_than_a_form_may_send(app):
    files = MultiDict([("picked", FileStorage(io.BytesIO((GAME + "# more\n" * 10_000).encode()), "a.txt"))])
    boundary, body = encode_multipart(files)
    answer, page = ask(app, "/files", body=body, kind=f"multipart/form-data; boundary={boundary}")
    assert [each["name"] for each in answer["written"]] == ["a.txt"] and b"Imported a.txt." in page


@pytest.mark.parametrize("rules", NAMES)
def test_house_rules_are_made_for_every_rule_set(rules):
    shelf = PhoneShelf()
    made, preset = shelf.rules(shelf.make_rules("Friday night", rules, {})), shelf.rules(rules)
    assert (shelf.house_rules(), made.name, made.options) == (["Friday-night.toml"], preset.name, preset.options)


def test_house_rules_are_made_from_others_and_never_changed():
    shelf = holding({"club.toml": 'base = "harbin"\n[values]\njia = 7\n'})
    for _ in range(2):  # a second tap
        made = shelf.rules(shelf.make_rules("周五", "club.toml", {"stake": "3"}))
    assert (made.options["stake"], made.house_values) == (3, {"jia": 7})
    with pytest.raises(scorer.FileError, match="already exists"):
        shelf.make_rules("周五", "club.toml", {"stake": "4"})
    with pytest.raises(scorer.HandError, match="a name"):
        shelf.make_rules(" / ", "mcr", {})


@pytest.mark.parametrize(("fault", "words"), [("full", b"storage is full"), ("blocked", b"will not let the app store")])
def test_storage_that_fails_refuses_every_change_and_still_shows_the_games(app, fault, words):
    app.load(json.dumps(SAMPLE["files"]))
    game = "?file=2026-03-06b.txt"
    version = ask(app, f"/game/version{game}")[1].decode()
    changes = {
        f"/game/save{game}": {"say": "draw", "version": version},
        f"/game/undo{game}": {"version": version},
        f"/game/put-away{game}": {"": ""},
        "/new": {"rules": "mcr", "offered": "", "player": [*"ABCD"]},
        "/house-rules": {"drawn-for": "mcr", "title": "x"},
    }
    for url, form in changes.items():
        answer, page = ask(app, url, form, fault)
        assert (answer["status"], answer["written"], answer["removed"], words in page) == (422, [], [], True), url
    assert words in ask(app, "/", fault=fault)[1] and "小红".encode() in ask(app, f"/game{game}", fault=fault)[1]


def test_the_language_is_remembered(app):
    cookies = ask(app, "/?lang=ja")[0]["cookies"]
    assert b'<html lang="ja"' in ask(app, "/files", cookies=cookies)[1]
