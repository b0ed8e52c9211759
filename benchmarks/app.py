"""The app's size, its taps, and a second visit beside a bare start of Pyodide: python -m benchmarks.app

DevTools slows only a page's main thread, and Python runs in a Worker. So the whole browser is slowed, by stopping its
processes for three quarters of the time. A fixed loop in a Worker shows what each way really does. Not for Windows.
"""

import gzip
import os
import signal
import tempfile
import time
from contextlib import contextmanager
from multiprocessing import Event, Process
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from scripts import build_app
from tests.app.support import Host, launched, opened, parts

ROUNDS, HANDS = 3, 12
SLICE = 0.004  # seconds that a slowed browser runs at a time
BARE = {
    "bare/index.html": b"<script>new Worker('w.js', {type: 'module'}).onmessage = () => "
    b"(readyAt = performance.now())</script>",
    "bare/w.js": b"import {loadPyodide} from './pyodide.mjs'; await loadPyodide(); postMessage(0)",
}
MARK_THE_TABLE = """new MutationObserver(
    () => document.querySelector(".chair") && (window.readyAt ??= performance.now())
).observe(document, { childList: true, subtree: true })"""
LOOP = """() => new Promise((done) => {
    const code = `const run = () => { let x = 1; for (let i = 0; i < 1e8; i++) x = (x * 31 + i) | 0; return x };
        run(); const start = performance.now(); postMessage([run(), performance.now() - start])`;
    new Worker(URL.createObjectURL(new Blob([code]))).onmessage = ({ data }) => done(data[1]);
})"""
# From the tap until the frame after Python's answer is on the page. A tap that Python need not answer is not counted.
PLAY = """async (hands) => {
    const times = [], find = (selector) => document.querySelector(selector);
    const pause = (ms) => new Promise((done) => setTimeout(done, ms));
    async function tap(target, waitsFor = "page") {
        await pause(400);
        const { body } = document, start = performance.now();
        const isAnswered = () => (waitsFor === "page" ? document.body !== body : find("#save:enabled"));
        (target instanceof Element ? target : find(target)).click();
        if (!waitsFor) return;
        await new Promise((done) => {
            const watcher = new MutationObserver(() => isAnswered() && done(watcher.disconnect()));
            watcher.observe(document, { childList: true, subtree: true, attributes: true });
        });
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        times.push(performance.now() - start);
    }
    const chip = (legend, text) => [...document.querySelectorAll("fieldset label")].find((each) =>
        each.closest("fieldset").querySelector("legend")?.textContent.startsWith(legend)
        && each.textContent.trim() === text);
    for (let hand = 0; hand < hands; hand++) {
        await tap(document.querySelectorAll(".chair")[hand % 4]);
        await tap(chip("From whom", "Self-drawn"), null);
        await tap(chip("Han", "2"), null);
        await tap(chip("Fu", "30"), "preview");
        await tap(chip("Fu", "40"), "preview");
        await tap("#save");
        await tap(`.tabs a:nth-child(${2 + (hand % 3)})`);
        await tap(".tabs a");
    }
    return times;
}"""


def stutter(group, is_over):
    while not is_over.is_set():
        start = time.perf_counter()
        time.sleep(SLICE)
        os.killpg(group, signal.SIGSTOP)
        time.sleep(3 * (time.perf_counter() - start))
        os.killpg(group, signal.SIGCONT)


@contextmanager
def browser(chromium, profile, is_slowed):
    with launched(chromium, profile) as context:
        context.add_init_script(MARK_THE_TABLE)
        processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        group = next(each["id"] for each in processes if each["type"] == "browser")
        assert os.getpgid(group) == group  # its own, which holds nothing else
        slower = Process(target=stutter, args=[group, is_over := Event()])
        time.sleep(1)  # the browser's own start is no part of it
        if is_slowed:
            slower.start()
        try:
            yield context.pages[0]
        finally:
            is_over.set()
            if is_slowed:
                slower.join()


def seconds_to(page, url):
    page.goto(url)
    return page.wait_for_function("() => window.readyAt", polling=100, timeout=0).json_value() / 1000


def new_game(page, host):
    page.goto(f"{host.url}/new?rules=tenhou&player=Ann&player=Ben&player=Cho&player=Dev")
    page.locator("#save").click(timeout=0)
    page.locator(".chair").first.wait_for()
    return page.url


def main(root):
    files = build_app.site(parts()).values()
    sent = sum(min(len(data), len(gzip.compress(data))) for data in files)
    print(
        f"Size: {sent / 1e6:.1f} MB compressed, {sum(map(len, files)) / 1e6:.1f} MB from a host that compresses nothing"
    )
    host = Host(root)
    runtime = build_app.pyodide(build_app.CACHE)
    build_app.save(root, {f"bare/{name}": data for name, data in runtime.items()} | BARE)
    bare, profile = f"{host.origin}/bare/", root / "profile"
    with sync_playwright() as playwright:
        with browser(playwright.chromium, profile, False) as page:
            opened(page.context, host.link).get_by_text("Works with no network").wait_for()
            table = new_game(page, host)
            seconds_to(page, bare)
            usual = page.evaluate(LOOP)
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            print(f"DevTools, set to four times, slows a Worker {page.evaluate(LOOP) / usual:.1f} times")
        for is_slowed in (False, True):
            starts = {table: [], bare: []}
            for url in [*starts] * ROUNDS:
                with browser(playwright.chromium, profile, is_slowed) as page:
                    starts[url].append(seconds_to(page, url))
            with browser(playwright.chromium, profile, is_slowed) as page:
                page.goto(host.origin)
                slowed = page.evaluate(LOOP) / usual
                taps = [each for _ in range(2) if new_game(page, host) for each in page.evaluate(PLAY, HANDS // 2)]
            ours, theirs = map(median, starts.values())
            print(f"\n{'Slowed' if is_slowed else 'At full speed'}: the loop takes {slowed:.1f} times as long")
            print(f"  Second visit: a table in {ours:.1f} s, bare Pyodide in {theirs:.1f} s, ratio {ours / theirs:.2f}")
            print(
                f"  {len(taps)} taps: median {median(taps):.0f} ms, 95% within {quantiles(taps, n=20)[-1]:.0f} ms, "
                f"slowest {max(taps):.0f} ms"
            )
    host.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
