"""The page's guards and its saving, with no browser."""

import mimetypes
import os
import re
import socket
import subprocess
import sys

import pytest

import scorer
from scorer.api.games import Folder
from scorer.cli import serve
from scorer.regions.registry import NAMES, rules_named
from scorer.text.language import speaking
from scorer.web.app import create_app
from tests.game.support import saved
from tests.support import ENV, HAND_RULES, ROOT, cli, process

SECRET = "open-sesame"


@pytest.fixture
def club(tmp_path):
    """Beside it lie a game and house rules that must stay out of reach."""
    (tmp_path / "club").mkdir()
    saved(tmp_path, "", "", "Outside B C D")
    (tmp_path / "out.toml").write_text('base = "harbin"\n')
    saved(tmp_path / "club", "", "draw")
    return tmp_path / "club"


@pytest.fixture
def page(club):
    return create_app(Folder(str(club))).test_client()


def state(folder):
    return {path: path.read_bytes() for path in folder.parent.rglob("*") if path.is_file()}


def save(page, club, version=None, **form):
    version = version or scorer.open_game(club / "game.txt").sheet().version
    return page.post("/game/save?file=game.txt", data={"version": version, **form})


def test_options_drawn_for_other_rules_are_not_taken(page, club):
    form = {"rules": "hongkong", "drawn-for": "tongxiang", "key.cap": "16", "player": list("ABCD"), "offered": ""}
    name = page.post("/new", data=form).location.rpartition("=")[2]
    assert (club / name).read_text("utf-8").startswith("game rules:hongkong date:")


def test_a_refused_removal_says_why(page, club):
    saved(club, "rules:harbin", "replace A E; E as:jia tsumo", name="two.txt")
    form = {"do": "remove", "number": 3, "old": "replace A E"}
    assert "Line 4 would then fail" in page.post("/game/preview?file=two.txt", data=form).text


@pytest.mark.parametrize(
    ("secret", "host", "status"),
    [
        *((None, host, 200) for host in ("localhost", "127.0.0.1:8144", "[::1]:8144")),
        *((None, host, 403) for host in ("evil.example", "localhost.evil.example", "192.168.1.5", "")),
        *((None, host, 403) for host in ("evil@127.0.0.1", "127.0.0.1/evil", "localhost#evil", "127.0.0.1:x")),
        (SECRET, "192.168.1.5:8144", 200),
        (SECRET, "evil.example:8144", 403),
    ],
)
def test_the_host(club, secret, host, status):
    assert (
        create_app(Folder(str(club)), secret)
        .test_client()
        .get(f"/new?key={SECRET}", headers={"Host": host})
        .status_code
        == status
    )


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_origin_changes_nothing(page, club, headers):
    before, version = state(club), scorer.open_game(club / "game.txt").sheet().version
    assert page.post("/game/undo?file=game.txt", data={"version": version}, headers=headers).status_code == 403
    assert state(club) == before


def test_every_request_needs_the_secret(club):
    app = create_app(Folder(str(club)), SECRET)
    page = app.test_client()
    for rule in app.url_map.iter_rules():
        for key in ("", "&key=wrong", "&key=密"):
            address = rule.rule.replace("<path:filename>", "app.js") + "?file=game.txt" + key
            assert page.open(address, method="POST" if "POST" in rule.methods else "GET").status_code == 403
    assert "HttpOnly" in page.get(f"/?key={SECRET}").headers["Set-Cookie"]
    assert page.get("/game?file=game.txt").status_code == 200


def test_a_get_changes_nothing_and_every_answer_has_the_policy(page, club):
    before, version = state(club), scorer.open_game(club / "game.txt").sheet().version
    for rule in page.application.url_map.iter_rules():
        answer = page.get(f"{rule.rule}?file=game.txt&version={version}&say=end&number=3&player=A&rules=pad")
        assert answer.status_code < 500 and "default-src 'self'" in answer.headers["Content-Security-Policy"]
    assert state(club) == before


def test_only_games_within_the_folder_are_reached(page, club):
    (club / "link.txt").symlink_to(club.parent / "game.txt")
    (club / "up").symlink_to(club.parent)
    (club / "notes.txt").write_text("private\nlines\n")
    saved(club, name=".hidden.txt")
    before = state(club)
    for name in (
        "../game.txt",
        "..\\game.txt",
        club.parent / "game.txt",
        "link.txt",
        "up/game.txt",
        "notes.txt",
        ".hidden.txt",
        "a\0b",
        "",
        "x" * 5000,
    ):
        for route in ("/game", "/game/version", "/game/enter", "/game/settle"):
            assert page.get(route, query_string={"file": name}).status_code == 404, name
        for route in ("/game/save", "/game/undo", "/game/next", "/game/preview"):
            assert page.post(route, query_string={"file": name}, data={"version": "", "say": "end"}).status_code == 404
    assert state(club) == before and "Outside" not in page.get("/").text + page.get("/new").text


NOT_GAMES = {
    "bot.py": 'TOKEN = "hunter2"\ngame = Game()\nplayers = ["hunter2"]\n',
    "first.py": "game = hunter2\nplayers = hunter2\n",
    "sample.py": 'hunter2 = 1\nSAMPLE = """\ngame rules:tenhou\nplayers A B C D\n"""\n',
    "notes.txt": "players owing money\nhunter2\n",
    "plans.txt": "game night\nplayers wanted for friday please\nhunter2\n",
    "guide.md": "hunter2\n```\ngame rules:tenhou\nplayers A B C D\n```\n",
    "diary.txt": "hunter2\n" * 5 + "game\nplayers Ann Ben Cho Eve\nhunter2\nhunter2\n",
    "keys.toml": 'hunter2 = "hunter2"\ngame = "x"\nplayers = 4\n',
}


@pytest.mark.parametrize("name", NOT_GAMES)
def test_no_page_or_command_quotes_a_file_that_is_not_a_game(page, club, name):
    (club / name).write_text(NOT_GAMES[name])
    saved(club, f"rules:{name}", name="names-it.txt")
    before = state(club)
    for rule in page.application.url_map.iter_rules():
        for file in (name, "names-it.txt"):
            asked = {"file": file, "rules": name, "with": name, "number": 1}
            form = asked | {"version": "", "old": "", "say": "end", "offered": name}
            method = "POST" if "POST" in rule.methods else "GET"
            answer = page.open(rule.rule, method=method, query_string=asked, data=form)
            assert answer.status_code < 500 and "hunter2" not in answer.text, rule
    (club / "names-it.txt").unlink()
    assert name not in page.get("/").text + page.get("/new").text + page.get("/standings").text
    assert page.get(f"/game?file={name}").status_code == 404
    for command in ("show", "settle", "standings"):
        assert cli("game", command, club).exit_code == 0
        assert "hunter2" not in cli("game", command, club / "game.txt", club / name).output
    assert cli("game", "undo", club / name).exit_code == 1
    assert before.items() >= state(club).items()


@pytest.mark.parametrize(
    "text",
    [
        "game rules:tenhuo\nplayers A B C D\n",
        "gmae rules:tenhou\nplayers A B C D\n",
        "game rules:tenhou\nplayer A B C D\n",
        "game tenhou\nplayers A B C\n",
        "game rules:tenhou\nplayers A B C D\nB 123m456p789s34m11z+5m from:C riichi dora:25\n",
    ],
)
def test_a_game_with_a_fault_is_shown_whatever_its_name(page, club, text):
    (club / "friday.md").write_text(text)
    assert "friday.md" in page.get("/").text and "Correct it" in page.get("/game?file=friday.md").text
    assert "Pays" not in page.get("/game/settle?file=friday.md").text
    assert "Not counted: friday.md:" in page.get("/standings").text


def test_the_calculator_gives_a_score_waits_or_a_refusal(page):
    for hand, shown in (
        ("mangan tsumo", "8,000"),
        ("123m456p789s34m11z riichi", "tiles left"),
        ("mangan tsmo", "tsumo"),
    ):
        assert shown in page.post("/hand", data={"say": hand}).text


def test_a_file_is_decoded_by_the_commands_language_and_keeps_its_encoding(club):
    text = "game\nplayers 田中 鈴木 佐藤 高橋\n"
    (club / "game.txt").write_bytes(text.encode("euc-jp"))
    with speaking("ja"):
        page = create_app(Folder(str(club))).test_client()
    assert "鈴木" in page.get("/game?file=game.txt&lang=zh").text
    save(page, club, page.get("/game/version?file=game.txt").text, say="鈴木 満貫 ツモ")
    assert (club / "game.txt").read_bytes() == f"{text}鈴木 満貫 ツモ\n".encode("euc-jp")


@pytest.mark.parametrize("rules", ["../out.toml", "link.toml", "{outside}"])
def test_no_house_rules_from_outside(page, club, rules):
    rules = rules.format(outside=club.parent / "out.toml")
    (club / "link.toml").symlink_to(club.parent / "out.toml")
    saved(club, f"rules:{rules}", name="other.txt")
    before = state(club)
    answers = [
        page.get("/game?file=other.txt"),
        page.get(f"/hand?rules={rules}"),
        page.post(f"/hand?rules={rules}", data={"say": "as:jia"}),
        page.post("/game/next?file=other.txt"),
        page.post("/new", data={"rules": rules, "player": list("ABCD"), "offered": ""}),
        save(page, club, number="1", old="game", say=f"game rules:{rules}"),
    ]
    assert all("not in the served folder" in each.text for each in answers) and state(club) == before


def test_a_new_game_with_house_rules_is_started_once(page, club):
    (club / "ours.toml").write_text('base = "harbin"\nstake = 2\n')
    offered = re.search('name="offered" value="(.*)"', page.get("/new?rules=ours.toml").text)[1]
    form = {"rules": "ours.toml", "player": list("WXYZ"), "offered": offered, "key.stake": "2", "key.start": "50"}
    assert page.post("/new", data=form).location == page.post("/new", data=form).location
    assert (club / offered).read_text().startswith("game rules:ours.toml start:50 date:") and len(os.listdir(club)) == 3
    assert page.post("/new", data=form | {"player": list("STUV"), "key.start": "1\nend"}).status_code == 422


def test_too_much_is_refused_clearly(page, club):
    answer = save(page, club, say="x" * 70_000)
    assert (answer.status_code, "64 KB" in answer.text) == (413, True)


@pytest.mark.parametrize("line", ["draw", "B tsumos 2000 all"])
def test_a_retry_adds_one_line_even_after_someone_elses(page, club, line):
    game = scorer.open_game(club / "game.txt")
    version = game.sheet().version
    gives = re.search('data-gives="(.*?)"', page.post("/game/preview?file=game.txt", data={"say": line}).text)[1]
    assert save(page, club, version, say=line).status_code == 303
    after = game.add("draw").version
    assert [save(page, club, version, say=line, again=each).status_code for each in (gives, "")] == [303, 409]
    assert game.sheet().version == after


def test_a_removal_that_never_arrived_is_not_taken_for_done(page, club):
    game, form = scorer.open_game(club / "game.txt"), {"do": "remove", "number": 3, "old": "draw"}
    version = game.sheet().version
    gives = re.search('data-gives="(.*?)"', page.post("/game/preview?file=game.txt", data=form).text)[1]
    game.add("end")
    assert save(page, club, version, again=gives, **form).status_code == 409


def test_a_correction_that_reopens_the_game_says_so(page, club):
    saved(club, "rules:tenhou", "B yakuman from:A")
    form = {"number": 3, "old": "B yakuman from:A", "say": "B mangan from:A"}
    assert "reopens the game" in page.post("/game/preview?file=game.txt", data=form).text
    assert "open again" in page.get(save(page, club, **form).location).text


def test_a_bad_patch_undoes_nothing(page, club):
    before, version = state(club), scorer.open_game(club / "game.txt").sheet().version
    for patch in ("[", "[0, 1]", '["a", 2, 3]', '[0, 999, "no game"]'):
        assert page.post("/game/undo?file=game.txt", data={"version": version, "patch": patch}).status_code == 422
    assert state(club) == before


def test_the_file_is_downloaded_as_it_is(page, club):
    answer = page.get("/game/file?file=game.txt")
    assert answer.data == (club / "game.txt").read_bytes() and "attachment" in answer.headers["Content-Disposition"]


def test_a_chats_browser_keeps_the_secret_for_open_in_browser(club):
    app = create_app(Folder(str(club)), SECRET)
    chat, other = app.test_client(), app.test_client()
    headers = {"User-Agent": "Mozilla/5.0 (iPhone) Mobile MicroMessenger/8.0", "Accept": "text/html"}
    assert chat.get(f"/?key={SECRET}", headers=headers).status_code == 200
    address = "/game" + chat.get("/game?file=game.txt", headers=headers).location
    assert [other.get(each).status_code for each in ("/new", address, "/new")] == [403, 200, 200]


def test_scripts_have_their_type_whatever_the_system_says(club):
    mimetypes.add_type("text/plain", ".js")
    with create_app(Folder(str(club))).test_client().get("/static/app.js") as answer:
        assert answer.mimetype == "text/javascript"


def test_the_link_prefers_the_wi_fi_to_a_vpn():
    addresses = ["198.18.0.1", "100.64.0.7", "127.0.1.1", "10.8.0.2", "192.168.1.5", "10.8.0.2"]
    assert serve.likeliest_first(addresses) == ["192.168.1.5", "10.8.0.2", "198.18.0.1", "100.64.0.7"]


def test_the_code_brings_its_own_colours(monkeypatch):
    monkeypatch.setattr(serve, "has_colour", lambda _: True)
    *rows, link = serve._invitation("http://127.0.0.1/").splitlines()
    assert link == "http://127.0.0.1/" and all(row.startswith("\x1b[38;5;231m\x1b[48;5;16m") for row in rows)


def test_a_correction_is_of_the_line_that_was_seen(page, club):
    assert save(page, club, number="3", old="end", say="A mangan tsumo").status_code == 422
    assert save(page, club, number="3", old="draw", say="A mangan tsumo").status_code == 303
    assert save(page, club, number="3", old="A mangan tsumo", do="remove").status_code == 303
    assert (club / "game.txt").read_text().count("\n") == 2


def test_a_faulty_file_can_be_mended(page, club):
    saved(club, "", "B mangan from:Z")
    shown = page.get("/game?file=game.txt").text
    assert "not one of the players" in shown and str(club) not in shown
    assert (
        page.post(
            "/game/save?file=game.txt",
            data={
                "version": page.get("/game/version?file=game.txt").text,
                "number": "3",
                "old": "B mangan from:Z",
                "say": "draw",
            },
        ).status_code
        == 303
    )


@pytest.mark.parametrize("rules", NAMES)
def test_every_kind_of_line_has_a_form(page, club, rules):
    saved(club, f"rules:{rules}")
    for kind in ("win", "also", *(each.keyword for each in rules_named(rules).flow.lines)):
        assert page.get(f"/game/enter?file=game.txt&kind={kind}&lang=zh").status_code == 200, kind
    assert page.get(f"/new?rules={rules}").status_code == 200
    assert page.get(f"/hand?rules={rules}").status_code == (200 if rules in HAND_RULES else 422)


def test_the_page_names_no_game():
    words = re.compile(rf"(?i)\b({'|'.join(set(NAMES) - {'pad'})}|honba|dora|tenpai)\b")
    sources = [path for path in (ROOT / "scorer" / "web").rglob("*.*") if path.suffix != ".pyc"]
    assert [path.name for path in sources if words.search(path.read_text("utf-8"))] == []


def test_only_serve_imports_the_server():
    script = "import sys; from scorer.cli.app import app; app(['--help'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], env=ENV, capture_output=True, text=True).stdout.split()
    assert "scorer.cli.serve" in loaded and {"flask", "waitress", "segno"}.isdisjoint(loaded)


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = process("serve", tmp_path, "--port", taken.getsockname()[1])
    assert (done.returncode, b"--port" in done.stderr, done.stderr.count(b"\n")) == (2, True, 1)


@pytest.mark.skipif(not os.path.exists("/proc/net/tcp"), reason="reads Linux's table of sockets")
def test_it_listens_on_loopback(server):
    with open("/proc/net/tcp") as table:
        listening = [
            row[1] for row in map(str.split, table) if row[3] == "0A" and row[1].endswith(f":{server.port:04X}")
        ]
    assert listening == [f"0100007F:{server.port:04X}"]


def test_no_comment_or_file_name_turns_the_text_around_it(page, club):
    saved(club, "", "draw  # \u202eevil", name="a\u202eb.txt")
    for address in ("/", "/game/line?number=3&file=a\u202eb.txt"):
        shown = page.get(address).text
        assert "\u202e" not in shown and "\\u202e" in shown


def test_the_table_names_its_house_rules(page, club):
    (club / "Friday.toml").write_text('base = "harbin"\nstake = 2\n')
    saved(club, "rules:Friday.toml")
    assert "<small>Harbin (Friday)</small>" in page.get("/game?file=game.txt").text
    saved(club, "rules:harbin  # not Friday.toml")
    assert "<small>Harbin</small>" in page.get("/game?file=game.txt").text
