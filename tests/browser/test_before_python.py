"""What the boot script does with links and edits until Python is ready, or when it never is."""

import re
from html import escape
from threading import Event

import pytest
from playwright.sync_api import expect

from tests.browser.driving import until_ready
from tests.browser.loading import IMPATIENT, expect_failure, expect_live, expect_y, holding, named
from tooling.host import Host, serving

pytestmark = pytest.mark.extended

CONTROLS = """document.getElementById("page").insertAdjacentHTML("afterbegin", `
  <input name="field" value="1"><textarea name="words">a</textarea>
  <input name="tick" type="checkbox" value="on" checked>
  <select name="menu"><option>a<option selected>b</select>
  <button name="press"><b>Press</b></button><button name="off" disabled>Off</button>
  <a id="link" href="#chapter=training">Training</a>`)"""
EVENTS = "earlyEvents.map(({ event, value }) => [event.type, event.target.name, value])"
PASTE = """(field) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", "3\\t4");
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


@pytest.fixture
def release():
    return Event()


@pytest.fixture
def slow_host(site, release):
    """A host that holds back the interpreter."""
    with serving(Host(dict(site), pace=holding(named(site, r"\.wasm-"), release))) as host:
        yield host
        release.set()


@pytest.fixture
def waiting(visit, slow_host):
    """Opens a page that is still loading, with one control of each kind."""

    def waiting(address="", **options):
        page = visit(slow_host.url + address, ready=False, **options)
        page.evaluate(CONTROLS)
        return page

    return waiting


def control(page, name):
    return page.locator(f"[name={name}]")


def is_stale(page):
    return page.locator("html").get_attribute("data-stale") is not None


@pytest.mark.parametrize(
    ("address", "chapter", "stale"),
    [
        ("#chapter=real", "real", False),
        ("#chapter=nonsense", "compare", False),
        ("#x=-3,-4&chapter=routing", "routing", True),
    ],
)
def test_a_link_opens_its_chapter_and_its_numbers_wait(waiting, address, chapter, stale):
    page = waiting(address)
    expect(page.locator("html")).to_have_attribute("data-chapter", chapter)
    assert is_stale(page) == stale == ("applies the link" in page.text_content("#status"))


def test_the_address_applies_before_the_page_has_arrived(visit, site):
    html = site["index.html"]
    start = html[: re.search(rb'<\w+[^<>]* id="page"', html).start()]
    with serving(Host({"index.html": start})) as host:
        page = visit(f"{host.url}?show=moe,typo&theme=dark#chapter=real", ready=False, noisy=True)
    data = page.evaluate("({ ...document.documentElement.dataset })")
    assert (data["chapter"], data["show"], data["theme"]) == ("real", "moe", "dark")
    expect(page.locator(".typo")).to_contain_text("“typo”")


def test_a_chapter_link_keeps_the_other_keys_and_back_returns(waiting):
    page = waiting("#chapter=routing&x=1,2")
    page.locator("#link").dispatch_event("click")
    expect(page.locator("html")).to_have_attribute("data-chapter", "training")
    assert page.url.endswith("/#chapter=training&x=1,2")
    page.go_back()
    expect(page.locator("html")).to_have_attribute("data-chapter", "routing")


def test_a_failed_srcdoc_frame_changes_chapter_and_reports_its_height(visit, site):
    listen = "<script>onmessage = ({ data }) => (window.height = data.height)</script>"
    frame = f'<iframe sandbox="allow-scripts" srcdoc="{escape(site["index.html"].decode())}">'
    with serving(Host({"index.html": f"<meta charset=utf-8>{listen}{frame}".encode()})) as host:
        page = visit(host.url, ready=False, noisy=True)
        expect_failure(inner := page.wait_for_selector("iframe").content_frame(), "no sandbox")
    inner.evaluate(CONTROLS)
    inner.locator("#link").dispatch_event("click")
    expect(inner.locator("html")).to_have_attribute("data-chapter", "training")
    assert inner.url.startswith("about:srcdoc")
    inner.evaluate("document.getElementById('page').style.height = '9000px'")
    page.wait_for_function("window.height >= 9000")
    inner.evaluate("document.getElementById('page').remove()")
    page.wait_for_function("height < 1000")


def test_events_are_kept_in_order_with_their_values(waiting):
    page = waiting()
    control(page, "field").press("End")
    assert not is_stale(page)
    control(page, "field").press("5")
    assert is_stale(page) and "applies your edits" in page.text_content("#status")
    control(page, "field").evaluate(PASTE)
    control(page, "tick").press("Space")
    page.locator("#status").dispatch_event("click")
    assert page.evaluate(EVENTS) == [
        ["keydown", "field", "1"],
        ["keydown", "field", "1"],
        ["input", "field", "15"],
        ["paste", "field", "3\t4"],
        ["change", "field", "15"],
        ["focusout", "field", "15"],
        ["keydown", "tick", "on"],
        ["click", "tick", ""],
        ["input", "tick", ""],
        ["change", "tick", ""],
    ]


def test_a_pressed_button_makes_the_results_stale(waiting):
    page = waiting()
    control(page, "press").locator("b").dispatch_event("click")
    assert is_stale(page)


def test_an_embed_of_the_weights_takes_edits_before_python(visit, slow_host, release):
    page = visit(f"{slow_host.url}?show=weights,dense", ready=False)
    control(page, "dense-down-1-1").fill("10")
    release.set()
    until_ready(page)
    page.wait_for_url("**/*dense-down=10,*")
    expect(control(page, "dense-down-1-1")).to_have_value("10")


def test_an_edit_applies_when_ready_and_recording_stops(visit, slow_host, release):
    page = visit(slow_host.url, ready=False)
    control(page, "x-1").press("Home")
    page.keyboard.type("-")
    release.set()
    expect(until_ready(page).locator("[data-value=moe-y-1]").first).not_to_have_text("1.462")
    assert not is_stale(page)
    recorded = page.evaluate(EVENTS)
    page.keyboard.type("2")
    assert page.evaluate(EVENTS) == recorded


def test_a_failure_takes_edits_back_and_says_so(waiting, slow_host, site, release):
    slow_host.files.pop(named(site, "packages-"))
    page = waiting("#x=-3,-4", noisy=True)
    for name, key in (("field", "5"), ("words", "b"), ("tick", "Space"), ("menu", "ArrowUp")):
        control(page, name).press(key)
    release.set()
    expect_failure(page, "missing. The link and your edits were not applied.* starting ones")
    assert "correct" not in page.text_content("#status") and is_stale(page)
    expect_y(page)
    for name, value in (("field", "1"), ("words", "a"), ("menu", "b")):
        expect(control(page, name)).to_have_value(value)
    expect(control(page, "tick")).to_be_checked()
    for name in ("field", "words", "x-1"):
        expect(control(page, name)).to_be_enabled()
        expect(control(page, name)).not_to_be_editable()
    for name in ("tick", "menu", "press"):
        expect(control(page, name)).to_be_disabled()


def test_a_stall_that_recovers_takes_edits_again(visit, slow_host, release):
    page = visit(slow_host.url, ready=False, script=IMPATIENT)
    disabled = page.locator("#page :disabled").count()
    expect_failure(page, "stalled")
    expect(control(page, "x-1")).not_to_be_editable()
    release.set()
    expect(until_ready(page).locator("#page :disabled")).to_have_count(disabled)
    expect_live(page)


def test_an_edit_made_before_a_delayed_boot_script_is_not_lost(visit, site, release):
    headers = {"Content-Security-Policy": "script-src 'self' 'wasm-unsafe-eval'"}
    with serving(Host(site, headers=headers, pace=holding(named(site, "boot-"), release))) as host:
        page = visit(host.url, ready=False, noisy=True, until="commit")
        control(page, "x-1").fill("-1")
        release.set()
        assert ["input", "x-1", "-1"] in until_ready(page).evaluate(EVENTS)
