"""The learner's screens in Chromium, 360 pixels wide."""

from tests.web.test_browser import tap_tiles
from tests.web.test_learn import ANSWERS, SHEET


def learning(phone, server, where):
    page = phone(server.url)
    page.get_by_role("link", name="Learn").tap()
    page.get_by_text(where, exact=True).wait_for()
    return page


def test_a_name_opens_its_meaning_and_why_not_answers(phone, server):
    page = phone(server.url)
    page.get_by_role("link", name="Score a hand").tap()
    tap_tiles(page, "234m456p678s24s55m3s")
    page.locator(".term", has_text="Tanyao").tap()
    page.locator("dialog .tiles").wait_for()
    page.get_by_role("button", name="Close", exact=True).tap()
    page.get_by_role("button", name="Why not").tap()
    page.locator("dialog").get_by_role("button", name="Pinfu").tap()
    page.locator("dialog .bad", has_text="No Pinfu").wait_for()


def test_the_glossary_follows_the_rules_and_the_search(phone, server):
    page = learning(phone, server, "Glossary")
    page.get_by_role("link", name="Glossary").tap()
    page.get_by_label("Find by name").wait_for()
    page.get_by_label("Rules").select_option("mcr")
    page.get_by_role("button", name="Chicken Hand").wait_for()
    page.get_by_label("Find by name").fill("清龍")
    page.get_by_role("button", name="Chicken Hand").wait_for(state="detached")
    page.get_by_role("button", name="Pure Straight").tap()
    page.locator("dialog .tiles").wait_for()


def test_a_hint_draws_its_tiles_at_the_size_of_words(phone, server):
    page = learning(phone, server, "Drill")
    page.get_by_label("Topic").select_option("fu")
    page.get_by_role("button", name="Start").tap()
    page.get_by_role("button", name="Hint").tap()
    assert page.locator("main .banner .tile").first.bounding_box()["width"] < 30


def test_a_drill_is_tapped_typed_and_ended(phone, server):
    page = learning(phone, server, "Drill")
    page.get_by_label("Topic").select_option("waits")
    page.get_by_label("Easy").tap()
    page.get_by_role("button", name="Start").tap()
    page.get_by_role("button", name="Hint").tap()
    page.locator("main .banner").wait_for()
    for tile in ("1m", "5p", "9s"):  # an easy hand has at most two waits
        page.get_by_label(tile, exact=True).tap()
    page.get_by_role("button", name="Check it").tap()
    page.get_by_text("Try again").wait_for()
    page.get_by_label("Answer").fill("2m")
    page.get_by_label("Answer").press("Enter")
    page.get_by_role("link", name="Go on").tap()
    page.get_by_role("link", name="Skip").tap()
    page.get_by_text("3 / 11").wait_for()
    page.get_by_role("link", name="Stop here").tap()
    page.get_by_role("link", name="finding the waits").wait_for()


def test_homework_outlasts_a_reload_and_is_saved(phone, server):
    page = learning(phone, server, "Homework")
    page.get_by_role("link", name="Homework").tap()
    page.get_by_label("Open a file").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": SHEET.encode()}
    )
    for number, answer in enumerate(ANSWERS, 1):
        page.get_by_label(f"Answer {number}").fill(answer)
    page.reload()
    page.get_by_role("button", name="Mark my answers").tap()
    page.get_by_text("2 of 4 right").wait_for()
    assert "The first wrong step" in page.locator(".problem").nth(1).inner_text()
    page.get_by_label("Your name").fill("Ann")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the answers").tap()
    assert download.value.suggested_filename == "Ann.txt"
    assert f"3. 12fan tsumo => {ANSWERS[2]}\n" in download.value.path().read_text("utf-8")
