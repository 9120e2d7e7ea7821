"""Listening, finding similar and taking away, in a real browser."""

import sys

import numpy as np
from playwright.sync_api import expect
from pytest import approx

from processes import spy, wait_for
from signals import kick, sine, write, write_m4a


def frequency(samples):
    return np.abs(np.fft.rfft(samples, 48000)).argmax()


def test_arrows_play_every_format_at_one_loudness(open_tab, library, tmp_path):
    suffixes = ["aiff", "caf", "flac", "m4a", "mp3", "ogg", "w64", "wav"]
    for n, suffix in enumerate(suffixes):
        path, tone = tmp_path / "tones" / f"a.{suffix}", sine(300 + 50 * n, 0.8 / 2**n)
        write_m4a(path, tone, "aac") if suffix == "m4a" else write(path, np.r_[0 * tone, tone])
    library.scan(tmp_path / "tones")
    tab = open_tab()
    tab.expect_total("8 sounds")
    for n, suffix in enumerate(suffixes):
        heard = tab.hear(lambda: tab.press("ArrowDown"), 0.3)[4800:]
        assert frequency(heard) == approx(300 + 50 * n, abs=2), suffix
        assert 20 * np.log10(heard.std()) == approx(-21, abs=1), suffix


def test_a_click_on_the_waveform_seeks_and_the_panel_explains(open_tab, library, tmp_path):
    library.scan(write(tmp_path / "long.flac", np.r_[sine(200, 0.5, 20), sine(800, 0.5, 20)]))
    tab = open_tab()
    wave, detail = tab.page.locator("#rows .wave"), tab.page.locator("#detail")
    for share, hertz in ((0.7, 800), (0.2, 200)):
        place = {"x": share * wave.bounding_box()["width"], "y": 12}
        heard = tab.hear(lambda place=place: wave.click(position=place), 2)
        assert frequency(heard[-48000:]) == hertz
    assert np.abs(np.diff(heard[1000:], 2)).max() < 1e-3  # no piece was lost or cut wrongly
    assert min(tab.page.evaluate("played.at(-1).gaps")) == 0  # nor does any overlap the last
    expect(detail.locator(".playhead").first).to_be_attached()
    tab.press("Space")
    expect(detail.locator(".playhead")).to_have_count(0)
    expect(detail.locator("figure", has_text="Brightness")).to_contain_text("Hz")
    expect(detail.get_by_role("region", name="Why this class")).to_contain_text("Mostly by its")
    detail.get_by_label("Curve").select_option("sharpness")
    expect(detail).to_contain_text("acum")
    pixel = "(c) => [112, 10].map((y) => c.getContext('2d').getImageData(50, y, 1, 1).data[1])"
    at_the_tone, far_above = detail.locator("canvas").evaluate(pixel)
    assert at_the_tone > 200 > 50 > far_above


def test_similar_to_a_row_within_the_filter(tab, scanned, samples):
    def nearest(**options):
        found = scanned.similar(samples / "pluck" / "Pluck3.wav", 200, **options)
        return [each.path.rsplit("/")[-1] for each in found]

    tab.search("-hat")
    tab.press("Enter", "End", "s")
    expect(tab.names).to_have_text(nearest(where="-hat"))
    tab.page.get_by_label("Similar in what way").select_option("pitch")
    expect(tab.page.locator("#filters")).to_contain_text("among 8")
    tab.button("Look everywhere").click()
    expect(tab.names).to_have_text(nearest(by="pitch"))
    expect(tab.page.locator(".playhead")).to_have_count(0)
    example = tab.hear(tab.button("Play or stop the example").click)
    assert frequency(example) == approx(320, abs=3)
    tab.press("Escape")
    tab.expect_total("12 sounds")


def test_similar_to_a_dropped_file_or_a_recording(tab, tmp_path):
    def drop(path):
        devtools = tab.page.context.new_cdp_session(tab.page)
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "dragOver", "drop"):
            devtools.send(
                "Input.dispatchDragEvent", {"type": kind, "x": 500, "y": 400, "data": data}
            )

    drop(write(tmp_path / "thump.caf", kick(6)))
    expect(tab.page.locator("#filters")).to_contain_text("Like thump.caf")
    expect(tab.names.first).to_contain_text("Kick")
    tab.press("r")
    expect(tab.notice).to_contain_text("Recording")
    tab.page.wait_for_timeout(700)
    tab.press("r")
    expect(tab.page.locator("#filters")).to_contain_text("Like your recording")
    expect(tab.names.first).to_contain_text("Hat")
    with (tmp_path / "huge.wav").open("wb") as file:
        file.truncate(100_000_001)
    drop(tmp_path / "huge.wav")
    expect(tab.notice).to_contain_text("larger than the limit of 100 MB")
    (tmp_path / "notes.txt").write_text("not a sound")
    with tab.page.expect_file_chooser() as chooser:
        tab.button("Find sounds like a file (O)").click()
    chooser.value.set_files(tmp_path / "notes.txt")
    expect(tab.notice).to_contain_text("It is not audio")
    tab.forgive("status of 400")


def test_taking_sounds_away(scanned, open_tab, samples, tmp_path, monkeypatch):
    shown = [spy(tmp_path / name) for name in ("xdg-open", "open")][sys.platform == "darwin"]
    monkeypatch.setenv("PATH", str(tmp_path))
    tab, path = open_tab(), samples / "drum" / "kick" / "Kick1.wav"
    tab.row("Kick1.wav").locator(".file").click()
    tab.press("c", "f")
    expect(tab.notice).to_contain_text("Copied")
    assert tab.page.evaluate("navigator.clipboard.readText()") == str(path)
    assert wait_for(shown.read_text).startswith(str(path.parent))

    dragged = tab.page.evaluate_handle("new DataTransfer()")
    tab.row("Kick1.wav").dispatch_event("dragstart", {"dataTransfer": dragged})
    assert dragged.evaluate("(data) => data.getData('text/uri-list')") == path.as_uri()
    _, name, address = dragged.evaluate("(data) => data.getData('DownloadURL')").split(":", 2)
    assert (name, tab.page.request.get(address).body()) == ("Kick1.wav", path.read_bytes())

    tab.row("Kick3.wav").locator(".file").click(modifiers=["Control"])
    tab.press("e")
    tab.submit(name="Kit", folder=tmp_path)
    expect(tab.notice).to_contain_text("Exported 2 sounds")
    assert sorted(file.name for file in (tmp_path / "Kit" / "drum" / "kick").iterdir()) == [
        "Kick1.wav",
        "Kick3.wav",
    ]
