"""The built app in Chromium, with nothing between it and its storage. Each new tab starts Python, so there are few."""

import gzip
import os
import zipfile
from random import Random

import pytest

from tests.app.support import PHONE, SAMPLE, STORED, Host, launched, opened, parts, shown
from tests.support import cli_records
from tests.web.test_browser import save, tap, won

CLOSINGS = max(3, int(os.environ.get("SCORER_SAMPLES", 0)) // 100)
FILL = """async ({ database, version, files, notes }) => {
    const opening = indexedDB.open(database, version);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("files", { keyPath: "name" });
        files.forEach((file) => store.put(file));
        opening.result.createObjectStore("notes").put(notes.revision, "revision");
    };
    await new Promise((done) => (opening.onsuccess = done));
    opening.result.close();
}"""
HOUSE_GAME = "/game?file=2026-03-06b.txt"


@pytest.fixture
def host(tmp_path):
    running = Host(tmp_path / "host")
    yield running
    running.stop()


@pytest.fixture
def used(browser, host, request):
    """A phone that holds the sample of the first storage format. Its parameter, if any, is its room in bytes."""
    context, faults = browser.new_context(**PHONE), []
    context.on("weberror", lambda error: faults.append(error.error))
    page = context.new_page()
    page.goto(host.origin)
    if room := getattr(request, "param", None):
        context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", {"origin": host.origin, "quotaSize": room})
    page.evaluate(FILL, SAMPLE)
    yield context
    context.close()
    assert faults == []


def link(page, name):
    page.get_by_role("link", name=name).first.tap()
    shown(page)


def say(page, words):
    link(page, "Say it")
    page.get_by_label("Type or dictate it").fill(words)


def downloaded(page, name, folder):
    with page.expect_download() as download:
        link(page, name)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def scores(page):
    return [int(each.replace(",", "")) for each in page.locator(".chair .score").all_inner_texts()]


def test_an_evening_with_no_network(browser, host, tmp_path):
    def restarted(**more):
        context = launched(browser.browser_type, tmp_path / "profile", **more)
        context.on("request", lambda request: asked.append(request.url))
        context.add_init_script("navigator.storage.persist = async () => (window.wasAskedToPersist = true)")
        return context

    asked = []
    with restarted() as context:
        page = opened(context, host.link)
        page.get_by_text("Works with no network").wait_for()
        assert context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    host.stop()

    with restarted(offline=True) as context:
        page = opened(context, host.link)
        link(page, "Copies and house rules")
        link(page, "Make house rules")
        page.locator("select[name=rules]").select_option("tenhou")
        tap(shown(page), "Length=East only")
        page.get_by_label("Name for these rules").fill("Tea house")
        page.locator("#save").tap()
        for number, name in enumerate(["Ann", "Ben", "小明", "Dev"], 1):
            page.get_by_label(f"Player {number}").fill(name)
        save(page)
        won(page, "Ben", "Ann|Han=3|Fu=40")
        save(page)
        say(page, "小明自摸满贯")
        save(page)
        link(page, "Sheet")
        link(page, "Ben")
        link(page, "Correct it")
        tap(page, "Fu=30")
        save(page)
        link(page, "At the table")
        page.get_by_text("Fouls, corrections").tap()
        link(page, "End")
        save(page)
        assert scores(page) == [19100, 24900, 33000, 23000] and page.evaluate("wasAskedToPersist")
        copy = downloaded(page, "Save a copy", tmp_path)
        link(page, "Settle up")
        debts = page.locator("table").last.inner_text()
        assert "小明" in debts

    with restarted(offline=True) as context:
        page = opened(context, host.link)
        link(page, "小明")
        assert scores(page) == [19100, 24900, 33000, 23000]
        link(page, "Settle up")
        assert page.locator("table").last.inner_text() == debts
        link(page, "Sheet")
        single = downloaded(page, "Download the file", tmp_path)

    zipfile.ZipFile(copy).extractall(tmp_path / "copy")
    assert (tmp_path / "copy" / single.name).read_bytes() == single.read_bytes()
    (game,) = cli_records("game", "show", tmp_path / "copy" / single.name)
    assert list(game["scores"].values()) == [19100, 24900, 33000, 23000]
    assert '\nlength = "east"' in (tmp_path / "copy/Tea-house.toml").read_text("utf-8")
    assert asked and [url for url in asked if not url.removeprefix("blob:").startswith(host.origin)] == []


def test_closing_the_tab_at_any_moment_loses_no_confirmed_line(used, host):
    """The tab taps Save and says when it sees the table again. It is closed, or crashes, at about that time."""
    press = """([line, delay]) => new Promise((done) => {
        new MutationObserver(() => console.log(line)).observe(document.documentElement, { childList: true });
        document.getElementById("save").click();
        setTimeout(done, delay);
    })"""
    chance, sent, confirmed = Random(1), [], set()
    used.on("console", lambda message: confirmed.add(message.text))
    for closing in range(CLOSINGS):
        page = opened(used, host.url + HOUSE_GAME)
        for is_last in (False, True):
            sent.append(f"penalty 小红:1 # {len(sent)}")
            say(shown(page.wait_for_url("**/game?*") or page), sent[-1])
            page.locator("#save:enabled").wait_for()
            page.evaluate(press, [sent[-1], chance.uniform(0, 60) if is_last else 0])
        if closing % 2:
            with pytest.raises(Exception, match=r"crash|ERR_ABORTED"):
                page.goto("chrome://crash")
        page.close()
    page = opened(used, host.url + HOUSE_GAME)
    kept = page.evaluate(STORED)["2026-03-06b.txt"].splitlines()[3:]
    assert set(sent[::2]) <= confirmed & set(sent) <= set(kept)
    assert kept == [line for line in sent if line in kept] and len(scores(page)) == 4


def test_an_update_installs_whole_waits_for_an_entry_and_keeps_every_game(used, host):
    check = """async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const worker = registration.installing ?? registration.waiting;
        while (worker.state === "installing") await new Promise((done) => worker.addEventListener("statechange", done));
        return worker.state;
    }"""
    edition = "getComputedStyle(document.body).getPropertyValue('--edition')"
    page = opened(used, host.link)
    page.get_by_text("Works with no network").wait_for()
    link(page, "小明")
    say(page, "draw")

    newer = parts() | {"phone.css": parts()["phone.css"] + b"body { --edition: 2 }"}
    host.publish(newer)
    (library,) = host.folder.glob("*/library.bin")
    library.write_bytes(newer["library.bin"][:1000])  # an upload that was cut short
    assert page.evaluate(check) == "redundant"
    library.write_bytes(newer["library.bin"])
    os.utime(library, (0, library.stat().st_mtime + 2))
    assert page.evaluate(check) == "installed"

    other = opened(used, host.link)
    other.get_by_text("A new version is ready").wait_for()
    assert (page.evaluate(edition), other.evaluate(edition)) == ("", "")
    other.close()
    save(page)
    before = page.evaluate(STORED)
    assert before == {
        each["name"]: each["text"] + ("draw\n" if "b.txt" in each["name"] else "") for each in SAMPLE["files"]
    }

    host.stop()
    link(page, "All games")
    page.get_by_role("button", name="Restart now").tap()
    page.locator("link[href^='" + library.parent.name + "']").first.wait_for(state="attached")
    link(shown(page), "小明")
    assert (page.evaluate(edition), scores(page), page.evaluate(STORED)) == ("2", [-32, 96, -32, -32], before)
    page.get_by_role("link", name="Sheet").wait_for()
    assert len(page.evaluate("caches.keys()")) == 1


@pytest.mark.parametrize("used", [200_000], indirect=True)
def test_storage_that_is_full_or_blocked_keeps_the_entry_and_files_are_imported(used, host, tmp_path):
    use_up_the_room = """async () => {
        const opening = indexedDB.open("ballast");
        opening.onupgradeneeded = () => opening.result.createObjectStore("ballast", { autoIncrement: true });
        await new Promise((done) => (opening.onsuccess = done));
        for (let size = 1 << 16; size > 16; ) {
            const writing = opening.result.transaction("ballast", "readwrite");
            writing.objectStore("ballast").add(crypto.getRandomValues(new Uint8Array(size)));
            await new Promise((done) => (writing.oncomplete = writing.onabort = done));
            if (writing.error) size >>= 1;
        }
        opening.result.close();
    }"""
    page = opened(used, host.url + HOUSE_GAME)
    (worker,), before = page.workers, page.evaluate(STORED)
    say(page, "老王 12fan tsumo")

    def refused(words):
        page.locator("#save").tap()
        page.locator("#preview", has_text=words).wait_for()
        assert page.get_by_label("Type or dictate it").input_value() == "老王 12fan tsumo"
        assert page.evaluate(STORED) == before

    page.evaluate(use_up_the_room)
    refused("storage is full")
    page.evaluate("new Promise((done) => (indexedDB.deleteDatabase('ballast').onsuccess = done)).then(() => 0)")
    worker.evaluate("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }; 0")
    refused("will not let the app store")
    worker.evaluate("delete indexedDB.open")
    save(page)
    assert scores(page) == [-72, 56, 88, -72]

    (tmp_path / "周六.txt").write_bytes(
        "game rules:mcr\r\nplayers 张三 李四 王五 赵六\r\n李四 8fan tsumo\r\n".encode("gbk")
    )
    link(page, "All games")
    copy = downloaded(page, "Save a copy", tmp_path)
    link(page, "Copies and house rules")
    page.get_by_label("Import files").set_input_files([tmp_path / "周六.txt", copy])
    page.get_by_text("Imported 周六.txt.").wait_for()
    after = page.evaluate(STORED)
    assert after.keys() - before.keys() == {"周六.txt"} and "李四" in after["周六.txt"]
    for address in ("/", "/files", "/house-rules"):
        page.goto(host.url + address)
        assert shown(page).evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(
    ("locale", "words"), [("en", "too old"), ("zh-CN", "太旧"), ("zh-TW", "太舊"), ("ja", "古すぎ")]
)
def test_a_browser_that_is_too_old_is_told_so(browser, host, locale, words):
    with browser.new_context(**PHONE, locale=locale) as context:
        context.add_init_script("delete WebAssembly.Tag")
        page = context.new_page()
        page.goto(host.link)
        assert words in page.inner_text("body") and page.inner_text("body").strip().count("\n") == 0


def test_the_first_screen_shows_progress_and_then_why_python_did_not_start(browser, host):
    with browser.new_context(**PHONE) as context:
        held = []
        context.route("**/library.bin", lambda route: held.append(route))
        page = context.new_page()
        page.goto(host.link)
        page.locator("progress[value]").wait_for()
        assert page.inner_text("body").strip() == "Getting the table ready…"
        held[0].abort()
        page.get_by_role("button", name="Try again").wait_for()
        context.route("**/python.bin", lambda route: route.fulfill(body=gzip.compress(b"\0asm\2\0\0\0")))
        context.unroute("**/library.bin")
        page.get_by_role("button", name="Try again").tap()
        page.get_by_text("too old").wait_for()  # it has the features that were asked about, but cannot compile Python
