"""Teaching, and what another site can do, in a real browser."""

import http.server
import re
import shutil
import threading

from playwright.sync_api import expect

from processes import wait_for


def labels(library):
    return library.taxonomy("mine").summary().classes


def create(tab, classes):
    tab.press("t")
    tab.submit(name="mine", classes=classes)
    expect(tab.page.get_by_label("Taxonomy", exact=True)).to_have_value("mine")


def test_number_keys_teach_and_undo_takes_it_back(tab, scanned):
    tab.press("ArrowDown", "1")
    expect(tab.notice).to_contain_text("a taxonomy of your own")
    create(tab, "tick, boom")
    tab.press("1", *["ArrowDown"] * 4, "Shift+ArrowDown", "2")
    expect(tab.page.locator("#rows .labelled")).to_have_text(["tick", "boom", "boom"])
    expect(tab.row("Kick2.wav").get_by_title("Predicted: boom")).to_be_visible()
    expect(tab.row("Hat1.wav").get_by_title("Predicted: tick")).to_be_visible()
    expect(tab.facet("Your labels")).to_have_text("Your labels3")
    tab.press("z")
    expect(tab.row("Kick2.wav")).to_contain_text("unknown")
    assert labels(scanned) == {"tick": 1, "boom": 0}
    tab.press("Control+a", "2", "Home", "0")
    wait_for(lambda: labels(scanned) == {"tick": 0, "boom": 11})

    tab.facet("boom").hover()
    tab.button("Change the class boom").click()
    tab.submit(name="Tick")
    assert labels(scanned) == {"tick": 11}
    tab.button("Remove this taxonomy").click()
    tab.button("Remove", tab.dialog).click()
    expect(tab.page.get_by_label("Taxonomy", exact=True)).to_have_value("sounds")
    tab.button("Undo", tab.notice).click()
    expect(tab.page.locator("#rows .labelled")).to_have_count(11)


def test_a_key_labels_the_sound_last_heard_even_as_rows_leave(tab, scanned):
    create(tab, "a, b")
    tab.facet("Unknown").click()
    tab.expect_total("12 sounds")
    tab.press("Home", "1")
    expect(tab.row("Hat0.wav")).to_have_count(0)
    tab.press("2")
    wait_for(lambda: labels(scanned) == {"a": 0, "b": 1})
    assert [match.path[-8:] for match in scanned.search("mine:b", 1)] == ["Hat0.wav"]
    expect(tab.row("Hat1.wav")).to_have_count(0)  # now predicted
    tab.press("ArrowDown")
    expect(tab.current).to_have_attribute("aria-rowindex", "2")


def test_the_review_confirms_corrects_and_skips(tab, scanned):
    create(tab, "tick, boom, string")
    tab.button("Review").click()
    tab.button("Go to the list").click()
    tab.press("Home", "1", *["ArrowDown"] * 4, "2", "End", "3")
    tab.button("Review").click()
    review = tab.page.locator("#review")
    expect(review).to_contain_text("1 of 9")
    wanted = dict.fromkeys(labels(scanned), 1)
    for n in range(2, 10):
        name = tab.current.locator(".file").inner_text()
        if n == 2:
            guess = review.locator("h2 strong").inner_text()
            tab.press("Enter")
        else:
            guess = {"H": "tick", "K": "boom", "P": "string"}[name[0]]
            tab.press(str(1 + list(wanted).index(guess)))
        wanted[guess] += 1
        expect(review).to_contain_text(f"{n} of 9")
        expect(tab.current).not_to_contain_text(name)
    tab.press("ArrowRight")
    expect(review).to_contain_text("Nothing left to review")
    assert labels(scanned) == wanted


def test_enter_confirms_the_question_that_was_asked(tab, scanned, samples):
    def teach(*classes):
        for name, path in zip(classes, ("drum/hat/Hat0.wav", "drum/kick/Kick0.wav"), strict=True):
            scanned.label("mine", name, samples / path)
        scanned.train("mine")

    teach("tick", "boom")
    tab.page.get_by_label("Taxonomy", exact=True).select_option("mine")
    tab.search("-pluck -kick")
    tab.button("Review").click()
    expect(tab.page.locator("#review")).to_contain_text("Is this tick?")
    teach("boom", "tick")
    expect(tab.current).to_contain_text("boom")
    tab.press("Enter")
    wait_for(lambda: labels(scanned) == {"tick": 2, "boom": 1})


def test_folders_seed_the_labels_and_the_model_explains_itself(tab, scanned):
    create(tab, "kicks")
    tab.button("From folders").click()
    expect(tab.dialog.get_by_role("checkbox", name="kick")).to_be_checked()
    tab.dialog.get_by_label("Class for hat").fill("hats")
    tab.submit()
    assert labels(scanned) == {"kicks": 4, "hats": 4}
    tab.button("Model").click()
    expect(tab.page.get_by_role("region", name="Expected accuracy")).to_contain_text("100% right")
    expect(tab.page.locator("#model")).to_contain_text("hats is brighter than kicks")
    tab.button("List").click()
    tab.row("Kick2.wav").locator(".file").click()
    tab.button("Label as hats").click()
    tab.button("Model").click()
    expect(tab.page.locator("#model")).to_contain_text(
        re.compile("(hats and kicks|kicks and hats) were mixed up")
    )
    tab.button("Check").click()
    expect(tab.button("Remove the filter Predicted")).to_be_visible()


def test_enter_submits_a_long_list_of_folders(tab, scanned, samples):
    for n in range(20):
        shutil.copytree(samples / "pluck", samples / f"pack {n}")
    scanned.scan()
    create(tab, "kick")
    tab.button("From folders").click()
    expect(tab.dialog.get_by_role("checkbox").first).to_be_focused()
    tab.submit()
    assert labels(scanned) == {"kick": 4}


class Blank(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


def test_another_site_gets_nothing_even_with_the_token(tab, scanned):
    attempts = """async ([origin, token]) => {
        const at = (path) => `${origin}/api/${path}?token=${token}`;
        const body = JSON.stringify({ taxonomy: "theirs" });
        await fetch(at("classes/add"), { method: "POST", body, mode: "no-cors" }).catch(() => {});
        const hearing = new Promise((onloadeddata, onerror) =>
            Object.assign(new Audio(at("files/1/audio")), { onloadeddata, onerror }));
        return (await Promise.allSettled([fetch(at("library")), hearing])).map((it) => it.status);
    }"""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Blank) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        other = tab.page.context.new_page()
        other.goto(f"http://127.0.0.1:{site.server_port}/")
        assert other.evaluate(attempts, tab.page.url.split("/?token=")) == ["rejected"] * 2
        site.shutdown()
    assert scanned.status().taxonomies == []
