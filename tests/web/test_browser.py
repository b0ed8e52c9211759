"""The page in Chromium, on a screen 360 pixels wide."""

import re

import pytest

import scorer
from scorer.regions.registry import NAMES
from tests.game.support import saved, scores
from tests.web.support import LINES, Server

HAN_AND_FU = ("Ann|Han=3|Fu=40", "Ben 3han 40fu from:Ann")
# The taps after the winner's, and the line that they stand for
WINS = {
    "harbin": ("Ann|Patterns=Middle of a chow", "Ben as:jia from:Ann"),
    "changchun": ("Ann|Patterns=Seven pairs", "Ben as:qidui from:Ann"),
    "tuidaohu": ("Self-drawn|Patterns=Seven pairs", "Ben as:qidui tsumo"),
    "hongzhong": ("Self-drawn", "Ben as:plain tsumo"),
    "pad": ("Who pays?=Ann|#8", "Ben 8 from:Ann"),
    "taiwan": ("Ann|#3", "Ben 3tai from:Ann"),
    **dict.fromkeys(["tongxiang", "tongxiang-hua"], ("Self-drawn", "Ben as:plain tsumo")),
    **dict.fromkeys(["mcr", "mcr-wmo", "jj"], ("Ann|#12", "Ben 12fan from:Ann")),
    **dict.fromkeys(["jipinghu", "hongkong", "sichuan", "hangzhou"], ("Self-drawn|#3", "Ben 3fan tsumo")),
}


def tap(page, taps):
    """`Group=Label` is a chip, `#8` a number, and any other who paid."""
    for each in taps.split("|"):
        if each.startswith("#"):
            page.get_by_role("button", name=each[1:], exact=True).tap()
        else:
            group, _, label = each.rpartition("=")
            within = page.get_by_role("group", name=re.compile("^" + re.escape(group or "From whom?")))
            within.get_by_label(label, exact=True).tap()


def tap_tiles(page, tiles):
    for rank, suit in ((rank, suit) for ranks, suit in re.findall("([0-9]+)(.)", tiles) for rank in ranks):
        page.locator("#keypad").get_by_role("button", name=rank + suit, exact=True).tap()


def won(page, name, taps):
    page.locator(".chair", has_text=name).tap()
    tap(page, taps)


def save(page):
    page.locator("#save").tap()
    page.wait_for_url(re.compile(r"/game(/sheet)?\?"))


def body(path):
    return path.read_text("utf-8").splitlines()[2:]


@pytest.fixture
def game(folder, server, request):
    def started(options="", lines="", players="Ann Ben Cho Dev"):
        path = saved(folder, options, lines, players, re.sub(r"\W", "", request.node.name) + ".txt")
        return path, f"{server.url}/game?file={path.name}"

    return started


@pytest.mark.parametrize("rules", NAMES)
def test_a_win_by_taps_pays_what_the_command_line_pays(phone, game, rules):
    players = "Ann Ben Cho" if "sanma" in rules else "Ann Ben Cho Dev"
    taps, line = WINS.get(rules, HAN_AND_FU)
    path, url = game(f"rules:{rules}", "", players)
    page = phone(url)
    won(page, "Ben", taps)
    page.locator("#preview", has_text=re.compile("Ann(, Cho)?(, Dev)? → Ben")).wait_for()
    assert body(path) == []
    save(page)
    expected = scores(f"rules:{rules}", line, players)
    assert tuple(scorer.open_game(path).sheet().scores.values()) == expected
    assert page.locator(".chair .score").all_inner_texts() == [f"{each:,}" for each in expected]
    assert len(taps.split("|")) + 2 <= 5


def test_tiles_and_melds_by_taps(phone, game):
    path, url = game()
    page = phone(url)
    won(page, "Ben", "Self-drawn|How to=Tiles")
    tap_tiles(page, "234m50p61s")
    page.get_by_role("button", name="Take out 1s").tap()
    for call, tile in (("Pung", "7z"), ("Closed kong", "9p")):
        page.get_by_label(call, exact=True).tap()
        tap_tiles(page, tile)
    page.get_by_label("Who gave the tile").select_option("@Dev")
    tap_tiles(page, "78s")
    page.get_by_role("button", name="Dora indicators: choose").tap()
    tap_tiles(page, "1m3z")
    save(page)
    assert body(path) == ["Ben 234m50p67s [777z@Dev] (9999p) +8s tsumo ind:1m3z"]


def test_mending_a_tile_keeps_the_winning_tile_and_a_chow_takes_a_red_five(phone, game):
    path, url = game("rules:tenhou")
    page = phone(url)
    won(page, "Ben", "Ann|How to=Tiles")
    page.get_by_label("Chow", exact=True).tap()
    tap_tiles(page, "3m")
    page.get_by_role("button", name="With the red five").tap()
    tap_tiles(page, "294m234s6788p5p")
    page.get_by_role("button", name="Take out 9m").tap()
    tap_tiles(page, "3m")
    save(page)
    assert body(path) == ["Ben 24m234s6788p3m [340m] +5p from:Ann"]


def test_what_was_tapped_goes_with_what_is_said(phone, game):
    path, url = game("rules:tenhou")
    page = phone(url)
    won(page, "Ann", "Dev|Riichi=Ann|Riichi=Cho|How to=Say it")
    page.get_by_label("Type or dictate it").fill("12000")
    save(page)
    assert tuple(scorer.open_game(path).sheet().scores.values()) == (38000, 25000, 24000, 13000)


def test_entering_again_starts_from_the_line(phone, game):
    path, url = game("", "Ben 3han 40fu from:Cho riichi:Ben,Dev  # disputed")
    page = phone(url.replace("/game?", "/game/enter?number=3&"))
    tap(page, "Fu=30")
    save(page)
    assert body(path) == ["Ben 3han 30fu from:Cho riichi:Ben,Dev  # disputed"]


def test_a_long_list_of_patterns_is_searched(phone, game):
    path, url = game("rules:mcr")
    page = phone(url)
    won(page, "Ben", "Ann|How to=Patterns")
    page.get_by_label("Find by name").fill("pure stra")
    assert page.locator("[name='key.as']:visible").count() == 1
    tap(page, "Patterns=Pure Straight")
    save(page)
    assert body(path) == ["Ben from:Ann as:pure-straight"]


def test_everyones_eggs_are_paid_at_a_draw(phone, game):
    path, url = game("rules:changchun")
    page = phone(url.replace("/game?", "/game/enter?kind=draw&"))
    for row, (tiles, owner) in enumerate([("567z", "Ben"), ("1m1p1s", "Dev")]):
        page.get_by_role("button", name="Egg: choose").nth(row).tap()
        tap_tiles(page, tiles)
        page.get_by_label("Egg", exact=True).nth(row).select_option(f"{owner}:egg")
    save(page)
    assert body(path) == ["draw Ben:egg:567z Dev:egg:1m1p1s"]


def test_the_calculator_keeps_its_entry_until_it_is_cleared(phone, server):
    page = phone(f"{server.url}/hand")
    tap_tiles(page, "123456789m111p22s")
    tap(page, "Self-drawn")
    page.get_by_label("Rules").select_option("mcr")
    page.locator("#preview", has_text="Pure Straight").wait_for()
    page.reload()
    page.locator("#preview", has_text="123456789m111p2s +2s tsumo").wait_for()
    page.get_by_role("button", name="Clear").tap()
    page.get_by_text("0/14").wait_for()


def test_an_evening_from_start_to_settling(phone, server, folder):
    page = phone(f"{server.url}/new?rules=mcr")
    for number, name in enumerate(["Eve", "小明", "Gus", "Hal"], 1):
        page.get_by_label(f"Player {number}").fill(name)
    page.get_by_label("Rules").select_option("tenhou")
    tap(page, "Length=East only")
    page.get_by_role("button", name="Start").tap()

    def enter(link, taps=""):
        page.get_by_role("link", name=link, exact=True).tap()
        taps and tap(page, taps)
        save(page)

    enter("Riichi", "Who?=Gus")
    path = folder / page.url.rpartition("=")[2]
    enter("Draw", "Tenpai=Eve")
    won(page, "小明", "Hal|Han=mangan")
    save(page)
    enter("Another winner", "Who won?=Gus|Han=1|Fu=30")
    page.get_by_role("link", name="Say it").tap()
    page.get_by_label("Type or dictate it").fill("Eve tsumos 1000/2000")
    save(page)
    page.get_by_role("button", name="Undo").tap()
    enter("Put it back")
    page.get_by_role("link", name="Sheet").tap()
    page.get_by_role("link", name=re.compile("Draw")).tap()
    enter("Correct it", "Tenpai=Hal")
    page.get_by_role("link", name="At the table").tap()
    page.get_by_text("Fouls, corrections").tap()
    enter("End")
    assert path.read_text("utf-8").startswith("game rules:tenhou length:east date:")
    assert body(path) == [
        *("riichi Gus", "draw tenpai:Eve,Hal", "小明 mangan from:Hal", "also Gus 1han 30fu from:Hal"),
        *("Eve points:1000/2000 tsumo  # Eve tsumos 1000/2000", "end"),
    ]
    other = phone(page.url)
    page.get_by_role("link", name="Settle up").tap()
    page.get_by_role("columnheader", name="Pays").wait_for()
    page.go_back()
    for each in (page, other):
        each.get_by_role("button", name="Next game").tap()
        each.locator(".centre", has_text="East 1").wait_for()
    assert page.url == other.url != f"{server.url}/game?file={path.name}"
    page.goto(f"{server.url}/standings")
    page.get_by_role("cell", name="小明").wait_for()


def test_a_kong_is_three_taps_and_may_have_its_tile(phone, game):
    path, url = game("rules:sichuan")
    page = phone(url)
    for made, tile in (("Ben: Concealed", ""), ("Cho: Fed by Ann", "3p")):
        page.get_by_role("link", name="Kong").tap()
        page.get_by_role("radio", name=made).tap()
        if tile:
            page.get_by_role("button", name="Kongs: choose").first.tap()
            tap_tiles(page, tile)
        save(page)
    page.get_by_role("link", name="Draw").tap()
    page.get_by_role("link", name="value of a ready hand").tap()
    tap(page, "Who?=Ben|#2")
    page.locator("#save").tap()
    tap(page, "Ready=Cho")
    save(page)
    assert body(path) == ["Ben:ankan", "Cho:[3333p@Ann]", "ready Ben 2fan", "draw tenpai:Cho"]


@pytest.mark.parametrize(("options", "lines"), [LINES[at] for at in (0, 1, 6)])
def test_a_line_saved_untouched_is_as_it_was(phone, game, options, lines):
    path, url = game(options, lines, "A B C D")
    before, page = path.read_bytes(), phone(url)
    for number in range(3, 5):
        page.goto(url.replace("/game?", f"/game/enter?number={number}&"))
        save(page)
    assert path.read_bytes() == before


def test_mending_the_payer_keeps_the_tiles(phone, game):
    path, url = game(*LINES[0], "A B C D")
    page = phone(url.replace("/game?", "/game/enter?number=3&"))
    page.get_by_role("button", name="Take out 2m").tap()
    tap_tiles(page, "5m")
    tap(page, "C")
    save(page)
    assert body(path)[0] == "B 34m50p67s5m [777z@D] (9999p) +8s from:C ind:1m3z  # close"


def on_the_sheet(page, row, link):
    page.get_by_role("link", name="Sheet", exact=True).last.tap()
    page.locator(".ledger > a").nth(row).tap()
    page.get_by_role("link", name=link).tap()


def test_five_slips_are_mended_by_taps_and_then_undone(phone, game):
    lines = "Ben 3han 40fu from:Cho; Cho mangan from:Ann; Cho mangan from:Ann; Ann points:1000 from:Dve"
    path, url = game("", lines, "Ann Ben Cho Dve")
    before, page = path.read_bytes(), phone(url)
    on_the_sheet(page, 2, "Remove")
    save(page)
    on_the_sheet(page, 0, "Correct it")
    tap(page, "Ann")
    save(page)
    on_the_sheet(page, 2, "Correct it")
    page.get_by_role("textbox", name="Points").fill("7,700")
    save(page)
    on_the_sheet(page, 1, "forgotten hand")
    tap(page, "Who won?=Dve|Self-drawn|Han=mangan")
    save(page)
    page.get_by_role("link", name="At the table").tap()
    page.get_by_text("Fouls, corrections").tap()
    page.get_by_role("link", name="Rename").tap()
    tap(page, "Who?=Dve")
    page.get_by_label("New name").fill("Dev Lee")
    save(page)
    assert body(path) == [
        *("Ben 3han 40fu from:Ann", "Dev_Lee mangan tsumo", "Cho mangan from:Ann", "Ann from:Dev_Lee points:7700")
    ]
    for what in ("new name of Dve", "putting in", "correction of “Ann", "correction of “Ben", "removal of “Cho"):
        page.get_by_role("button", name=what).tap()
    page.get_by_role("button", name="Undo: Ann from Dve").wait_for()
    assert path.read_bytes() == before


def test_a_double_tap_on_undo_takes_back_one_line(phone, game):
    path, url = game("", "draw; draw; draw")
    page = phone(url)
    page.get_by_role("button", name="Undo").tap()
    page.get_by_text("Took back").wait_for()
    assert page.evaluate("fetch(location).then(answer => answer.text())").count("disabled>Undo") == 1
    page.get_by_role("button", name="Undo").dblclick()
    page.locator(".centre", has_text="1 honba").wait_for()
    assert body(path) == ["draw"]


def test_two_phones_remove_one_duplicate_once(phone, game):
    path, url = game("", "draw; draw")
    first, second = (phone(url.replace("/game?", f"/game/enter?do=remove&number={at}&")) for at in (4, 3))
    second.route("**/version?*", lambda _: None)
    second.locator("#save:enabled").wait_for()
    save(first)
    second.locator("#save").tap()
    second.get_by_role("link", name="Back to the sheet").wait_for()
    assert body(path) == ["draw"] and second.locator("#go-on").count() == 0


def test_the_same_win_from_two_phones_is_not_invited_twice(phone, game):
    path, url = game()
    first, second = phone(url), phone(url)
    second.locator(".chair", has_text="Ben").tap()
    won(first, "Ben", "Ann|Han=mangan")
    save(first)
    second.get_by_role("button", name="Go on with mine").tap()
    tap(second, "Ann|Han=haneman")
    second.get_by_role("link", name="back to the table").tap()
    assert body(path) == ["Ben mangan from:Ann"]


def test_a_second_kong_like_another_phones_is_kept(phone, game):
    path, url = game("rules:sichuan")
    first, second = (phone(url.replace("/game?", "/game/enter?kind=kong&")) for _ in range(2))
    second.route("**/version?*", lambda _: None)
    for page in (first, second):
        page.get_by_role("radio", name="Ben: Concealed").tap()
        page.locator("#save:enabled").wait_for()
    save(first)
    second.locator("#save").tap()
    second.get_by_role("button", name="It happened twice").tap()
    save(second)
    assert body(path) == ["Ben:ankan", "Ben:ankan"]


def test_a_correction_whose_answer_is_lost_is_reported_as_saved(phone, game):
    path, url = game("", "Ben mangan from:Ann")
    page = phone(url.replace("/game?", "/game/enter?number=3&"))
    tap(page, "Cho")
    page.route("**/save?*", lambda route: (route.fetch(), scorer.open_game(path).add("draw"), route.abort()), times=1)
    save(page)
    assert "is on the sheet" in page.inner_text("main") and body(path) == ["Ben mangan from:Cho", "draw"]


def test_two_tables_that_start_at_once_get_a_game_each(phone, server):
    pages = [phone(f"{server.url}/new?rules={rules}&player=P&player=Q&player=R&player=S") for rules in ("mcr", "jj")]
    for page in pages:
        page.get_by_role("button", name="Start").tap()
        page.locator(".felt").wait_for()
    assert pages[0].url != pages[1].url and "JJ" in pages[1].inner_text("header")


def test_a_game_is_put_away_and_brought_back(phone, game):
    path, url = game()
    page = phone(url)
    page.get_by_text("Fouls, corrections").tap()
    page.get_by_role("button", name="Put this game away").tap()
    page.get_by_role("button", name="Bring back").wait_for()
    assert not path.exists()
    page.get_by_role("button", name="Bring back").tap()
    page.locator(".felt").wait_for()
    assert page.url == url


def test_the_rate_is_remembered_and_the_settlement_shared(phone, game):
    _, url = game("rules:pad", "Ben 8 from:Ann")
    page = phone(settling := url.replace("/game?", "/game/settle?"))
    page.get_by_role("button", name="Mark as paid").wait_for()
    page.wait_for_load_state()
    page.get_by_label("Money for each").fill("0,5")
    assert not page.get_by_role("button", name="Mark as paid").count()  # at the old amount
    page.get_by_role("button", name="Work it out").tap()
    page.get_by_role("columnheader", name="Money").wait_for()
    page.wait_for_load_state()
    page.goto(settling, wait_until="commit")
    page.get_by_role("columnheader", name="Money").wait_for()
    page.wait_for_load_state()
    page.get_by_role("button", name="Share as text").tap()
    assert "\nAnn  Ben  4" in page.locator("textarea").input_value()
    page.get_by_role("button", name="Share as a picture").tap()
    assert page.locator(".share img").evaluate("image => image.decode().then(() => image.naturalWidth)") == 1080


def test_the_enter_that_confirms_a_word_in_safari_saves_nothing(phone, game):
    page = phone(game()[1].replace("/game?", "/game/enter?kind=say&"))
    page.get_by_label("Type or dictate it").fill("draw")
    page.locator("#save:enabled").wait_for()
    page.get_by_label("Type or dictate it").dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    assert page.evaluate("document.activeElement.name") == "say"


def test_the_calculator_gives_waits_and_then_a_score(phone, server):
    page = phone(f"{server.url}/hand")
    tap_tiles(page, "234567m345p67s88s")
    page.locator("#preview", has_text="6 tiles left").wait_for()
    tap_tiles(page, "5s")
    page.locator("#preview", has_text="2 han 30 fu: 2,000 points").wait_for()


def test_a_win_by_keyboard_alone(phone, game):
    path, url = game()
    page = phone(url)
    page.locator(".chair", has_text="Ben").press("Enter")
    page.get_by_label("Self-drawn").focus()
    for key in ("Space", "Tab", "Tab", "Space", "ArrowRight", "Tab", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    page.locator("#save:enabled").wait_for()
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"/game\?"))
    assert body(path) == ["Ben 2han 30fu tsumo"]


def test_nothing_can_be_saved_before_the_script_has_shown_it(phone, game):
    _, url = game()
    page = phone(url)
    page.route("**/app.js", lambda route: route.abort())
    page.get_by_role("link", name="Draw").tap()
    assert page.get_by_role("button", name="Save").is_disabled()


def test_two_phones(phone, game):
    path, url = game()
    first, second, watching = phone(url), phone(url), phone(url)
    won(first, "Ben", "Ann|Han=mangan")
    won(second, "Cho", "Dev|Han=haneman")
    save(first)
    watching.locator(".chair", has_text="33,000").wait_for()
    second.get_by_role("alert").filter(has_text="Ann → Ben").wait_for()
    assert second.get_by_label("haneman").is_checked() and second.get_by_role("button", name="Save").is_disabled()
    second.get_by_role("button", name="Go on with mine").tap()
    save(second)
    assert body(path) == ["Ben mangan from:Ann", "Cho haneman from:Dev"]


def test_a_phone_that_is_behind_neither_saves_nor_undoes(phone, game):
    path, url = game("", "draw")
    undoing, saving = phone(url), phone(url)
    won(saving, "Cho", "Dev|Han=haneman")
    for page in (undoing, saving):
        page.route("**/version?*", lambda _: None)  # as if asleep
    saving.locator("#save:enabled").wait_for()
    scorer.open_game(path).add("Ben mangan from:Ann")
    undoing.get_by_role("button", name="Undo").tap()
    undoing.get_by_role("alert").filter(has_text="nothing was taken back").wait_for()
    saving.get_by_role("button", name="Save").tap()
    saving.get_by_role("alert").filter(has_text="not saved yet").wait_for()
    assert body(path) == ["draw", "Ben mangan from:Ann"] and saving.get_by_label("haneman").is_checked()


def test_a_double_tap_whose_answer_is_lost_adds_one_line(phone, game):
    path, url = game()
    page = phone(url)
    won(page, "Ben", "Ann|Han=mangan")
    page.route("**/save?*", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_role("button", name="Save").dblclick()
    page.wait_for_url(re.compile(r"/game\?"))
    assert body(path) == ["Ben mangan from:Ann"]


def test_a_restart_is_shown_and_the_link_outlasts_it(phone, tmp_path, tmp_path_factory):
    path = saved(tmp_path, "", "", "Ann Ben Cho Dev")
    server = Server(tmp_path, "--address", "127.0.0.1", state=tmp_path_factory.mktemp("state"))
    try:
        assert "only by its link" in phone(server.url).content() and "▄" in server.printed
        page = phone(server.link)
        assert "key" not in page.url
        page.get_by_role("link", name="game").last.tap()
        won(page, "Ben", "Ann|Han=mangan")
        page.locator("#save:enabled").wait_for()
        server.stop()
        page.get_by_role("button", name="Save").tap()
        page.get_by_text("No connection").wait_for()
        server.start()
        page.wait_for_url(re.compile(r"/game\?"))
        assert body(path) == ["Ben mangan from:Ann"]
        server.stop()
        server.start("--new-link")
        page.get_by_text("The link has changed").wait_for()
    finally:
        server.stop()


def test_the_guards_hold_in_a_browser(phone, game, server, folder, tmp_path):
    path, url = game("", "<i>x mangan tsumo # <script>alert`1`</script>", "<i>x <img/src/onerror> Cho Dev")
    page = phone(url.replace("/game?", "/game/line?number=3&"))
    assert page.locator("main i, main img, main script").count() == 0 and "<script>alert" in page.inner_text("main")
    (folder / "out.txt").symlink_to(saved(tmp_path))
    send = "([url, body]) => fetch(url, body && {method: 'POST', body: new URLSearchParams(body)}).then(r => r.status)"
    asked = [
        ["/game?file=out.txt"],
        [f"/game?file=../{tmp_path.name}/game.txt"],
        [f"/game/save?file={path.name}"],
        [f"/game/save?file={path.name}", {"say": "x" * 70_000}],
    ]
    assert [page.evaluate(send, each) for each in asked] == [404, 404, 405, 413]
    other = Server(tmp_path)  # another origin, whose own policy is set aside
    try:
        stranger = page.context.browser.new_page(bypass_csp=True)
        stranger.goto(other.url)
        version, before = page.get_attribute("body", "data-version"), path.read_bytes()
        post = """([url, version]) =>
            fetch(url, {method: 'POST', mode: 'no-cors', body: new URLSearchParams({version})})
            .catch(() => 0).then(() => 0)"""
        stranger.evaluate(post, [f"{server.url}/game/undo?file={path.name}", version])
        assert path.read_bytes() == before
        assert stranger.goto(f"http://elsewhere.localhost:{server.port}/").status == 403
        stranger.close()
    finally:
        other.stop()


@pytest.mark.parametrize(
    ("locale", "tag", "sheet"),
    [("zh-CN", "zh-Hans", "记分表"), ("zh-TW", "zh-Hant", "記分表"), ("ja", "ja", "点数表"), ("fr", "en", "Sheet")],
)
def test_every_screen_fits_in_the_browsers_language_and_labels_its_controls(phone, game, server, locale, tag, sheet):
    path, url = game("", "Ben 234m50p67s [777z@Dev] (9999p) +8s tsumo; draw", "Ann Ben Bartholomew-Smythe Dev")
    page = phone(url, locale)
    assert page.get_attribute("html", "lang") == tag and page.get_by_role("link", name=sheet).is_visible()
    of_a_game = ["?", "/sheet?", "/needs?", "/settle?", "/line?number=3&", "/enter?number=3&", "/enter?kind=resume&"]
    unlabelled = """[...document.querySelectorAll('input, select, textarea, button')]
        .filter(each => !each.matches('[type=hidden], [aria-hidden]'))
        .filter(each => !(each.labels?.length || each.ariaLabel || each.matches('button') && each.textContent))
        .length"""
    too_small = """[...document.querySelectorAll('body *:not(.faces *)')]
        .filter(each => each.matches('select, textarea, input:not([type=radio], [type=checkbox], [type=hidden])')
            ? parseFloat(getComputedStyle(each).fontSize) < 16
            : each.textContent.trim() && parseFloat(getComputedStyle(each).fontSize) < 12)
        .map(each => each.outerHTML)"""
    for address in ["/", "/new", "/hand", "/standings", *(f"/game{each}file={path.name}" for each in of_a_game)]:
        assert page.goto(server.url + address).ok
        assert (page.evaluate("document.documentElement.scrollWidth"), page.evaluate(unlabelled)) == (360, 0), address
        assert page.evaluate(too_small) == [], address
