"""The first run, browsing and the map, in a real browser."""

import re
import shutil

from playwright.sync_api import expect

from signals import kick, write


def test_the_first_run_asks_for_a_folder_and_names_what_failed(open_tab, samples, library):
    (samples / "broken.wav").write_text("<html>")
    tab = open_tab()
    tab.button("Choose a folder").click()
    tab.dialog.get_by_role("textbox").fill(str(samples.parent))
    tab.button("Samples").click()
    expect(tab.dialog).to_contain_text("2 folders and 1 sound here")
    tab.button("Add this folder").click()
    expect(tab.page.get_by_role("progressbar")).to_be_visible()
    expect(tab.notice).to_contain_text("12 analysed, 1 failed")
    expect(tab.names).to_have_count(12)
    tab.button("See why").click()
    expect(tab.dialog).to_contain_text("broken.wav It is not audio")
    tab.button(f"Forget {samples}").click()
    tab.button("Forget", tab.dialog).click()
    expect(tab.dialog).to_contain_text("0 sounds in 0 folders")
    tab.press("Escape")
    tab.button("Try the demo sounds").click()
    expect(tab.facet("taught")).to_be_visible()
    expect(tab.notice).to_contain_text("Scan finished")
    tab.expect_total(f"{library.status().sounds} sounds")


def test_search_facets_and_sorting_all_go_back(tab):
    tab.press("/")
    tab.page.keyboard.type("drum")
    tab.expect_total("8 of 12 sounds")
    tab.page.get_by_role("region", name="Folders").get_by_text("drum").click()
    kicks = tab.page.get_by_role("region", name="Folders").get_by_role("button", name="kick")
    expect(kicks).to_have_text("kick4")
    kicks.click()
    tab.button("Name").click()
    tab.button(re.compile("^Name")).click()
    expect(tab.names).to_have_text([f"Kick{n}.wav" for n in (3, 2, 1, 0)])
    tab.page.reload()
    expect(tab.names).to_have_text([f"Kick{n}.wav" for n in (3, 2, 1, 0)])
    tab.page.go_back()
    expect(tab.names.first).to_have_text("Kick0.wav")
    tab.search("drum durtion:1")
    expect(tab.page.locator("#mistake")).to_contain_text("did you mean duration?")
    expect(tab.names).to_have_count(4)
    tab.press("Enter", "Control+a")
    expect(tab.page.locator("footer")).to_contain_text("4 selected")
    tab.search("nothing")
    tab.button("Clear the search and filters").click()
    tab.button(re.compile("^bright")).click()
    expect(tab.names).to_have_text([f"Hat{n}.wav" for n in range(4)])
    for _ in range(12):
        if "#" in tab.page.url:
            tab.page.go_back()
    tab.expect_total("12 sounds")
    expect(tab.page.get_by_role("searchbox")).to_have_value("")


def test_a_long_list_has_few_rows_and_keeps_its_place(tab, scanned, samples):
    def add(folder, count):
        first = write(samples / folder / "000.wav", kick(9)[:3000])
        for n in range(1, count):
            shutil.copy(first, samples / folder / f"{n:03}.wav")
        scanned.scan()

    add("z", 400)
    tab.expect_total("412 sounds")
    tab.press("End", "ArrowUp", "PageUp")
    name = "380.wav"
    expect(tab.current).to_contain_text(name)
    assert tab.names.count() < 30
    top = tab.current.bounding_box()["y"]
    add("a", 100)
    tab.expect_total("512 sounds")
    expect(tab.current).to_have_attribute("aria-rowindex", "494")
    assert tab.current.bounding_box()["y"] == top
    tab.press("s")
    tab.expect_total("200 of 512 sounds")
    tab.page.go_back()
    expect(tab.current).to_contain_text(name)
    assert tab.current.bounding_box()["y"] == top
    tab.press("Shift+Home")
    expect(tab.page.locator("footer")).to_contain_text("493 selected")


def test_names_and_classes_are_only_ever_text(open_tab, scanned, samples):
    markup = "<img src=x onerror=alert(1)>"
    path = write(samples / markup / f"{markup}.wav", kick(9))
    scanned.scan()
    scanned.label(markup, markup, path)
    tab = open_tab()
    tab.page.get_by_label("Taxonomy", exact=True).select_option(markup)
    tab.row(f"{markup}.wav").locator(".file").click()
    expect(tab.page.locator("#detail")).to_contain_text(f"Why {markup}")
    for view in ("Map", "Review", "Model"):
        tab.button(view).click()
    expect(tab.page.locator("#model")).to_contain_text("Expected accuracy")
    expect(tab.page.locator("img")).to_have_count(1)


def test_the_map_plays_what_is_hovered_and_labels_what_is_lassoed(tab, scanned, samples):
    scanned.train("kinds", samples)
    tab.page.get_by_label("Taxonomy", exact=True).select_option("kinds")
    tab.button("Map").click()
    tab.page.get_by_label("Axes").select_option("taxonomy")
    mark, mouse = tab.page.locator("#map-marks .name", has_text="kick"), tab.page.mouse

    def middle():
        tab.page.wait_for_timeout(500)
        box = mark.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box[
            "height"
        ] / 2 + 20  # it is above its point

    x, y = middle()
    assert tab.hear(lambda: mouse.move(x, y)).any()
    expect(tab.page.get_by_role("tooltip")).to_contain_text("Kick")
    tab.press("-")
    x, y = middle()
    mouse.move(x - 50, y - 50)
    mouse.down()
    for across, down in ((50, -50), (50, 50), (-50, 50)):
        mouse.move(x + across, y + down)
    mouse.up()
    expect(tab.page.locator("footer")).to_contain_text("4 selected")
    tab.press("l")
    tab.submit(name="thud")
    assert scanned.taxonomy("kinds").summary().classes == {
        "drum/hat": 4,
        "drum/kick": 0,
        "pluck": 4,
        "thud": 4,
    }
    tab.press("Escape", "ArrowRight")
    expect(tab.page.locator("#map-marks .current")).to_be_visible()
    name = tab.page.locator("#detail h2").inner_text()
    tab.press("[")
    expect(tab.current).to_contain_text(name)


def test_themes_shortcuts_and_labelled_controls(tab):
    paper = "getComputedStyle(document.documentElement).backgroundColor"
    assert tab.page.evaluate(paper) == "rgb(255, 255, 255)"
    tab.button("Use the dark theme").click()
    tab.page.reload()
    tab.expect_total("12 sounds")
    assert tab.page.evaluate(paper) == "rgb(19, 21, 25)"
    tab.press("ArrowDown")
    expect(tab.page.get_by_label("Spectrogram")).to_be_visible()
    tree = tab.page.locator("body").aria_snapshot()
    assert not re.findall(r"- (?:button|combobox|slider|searchbox)(?::|$| \[)", tree, re.MULTILINE)
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 1024
    tab.press("?")
    expect(tab.dialog).to_contain_text("Sounds like this one")


def test_an_unplugged_drive_and_a_stopped_server_are_explained(tab, samples):
    shutil.rmtree(samples / "pluck")
    tab.button("Library").click()
    tab.button("Rescan").click()
    expect(tab.dialog).to_contain_text("4 files offline")
    tab.press("Escape")
    tab.row("Pluck0.wav").get_by_text("offline").click()
    expect(tab.notice).to_contain_text("Pluck0.wav is offline")
    expect(tab.page.locator("#detail")).to_contain_text("Why")
    assert not tab.problems
    tab.server.kill()
    expect(tab.page.get_by_role("alert")).to_contain_text("Timbrary has stopped")
    tab.page.close()
    tab.forgive("net::ERR_")  # which one depends on what was under way
