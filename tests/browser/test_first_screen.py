"""The first chapter: typing, dragging and pointing."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    PHONE,
    centre,
    drag,
    expect_selected,
    expect_stale,
    expect_x,
    expect_y,
    field,
    frames_pass,
    open_side,
    paste,
    readout,
    run_python,
    type_over,
)


def test_the_worked_example(page):
    expect_y(page)
    scores, gates = (
        [readout(page, f"{row}-{n}").text_content() for n in range(1, 5)]
        for row in ("score", "gate")
    )
    assert (scores, gates) == (["1", "2", "−1", "−2"], ["0.269", "0.731", "0", "0"])
    edges = "#dense .weight", "#moe .weight", "#moe .weight[data-evaluated=true]", ".weight"
    assert [page.locator(selector).count() for selector in edges] == [48, 56, 32, 104]
    expect(page.locator(".primary:visible")).to_have_text(["Walk me through it"])


def test_editing_x_or_the_router_reroutes_and_reset_is_exact(page):
    before = page.text_content("#stage")
    type_over(page, "x-1", "-1")
    expect_selected(page, 2, 3)
    expect(field(page, "dense-x-1")).to_have_value("-1")
    expect(page.locator("article")).to_contain_text("x = [−1, 2]")
    expect(page.locator("article")).not_to_contain_text("1.462")
    type_over(page, "router-2-4", "3")
    expect_selected(page, 4, 2)
    expect(page.locator("[data-part^=expert-4].weight[data-evaluated=true]")).to_have_count(12)
    type_over(page, "x-2", "junk")
    field(page, "reset").click()
    expect_x(page, "1", "2")
    assert page.text_content("#stage") == before


def test_what_is_zero_or_tied_on_paper_is_so_here(visit):
    page = visit("#x=0.6,0.4&router=1,0,-1,0,0,0,1.5,-1")
    expect_y(page, "−0.504", "1.717")
    expect(page.locator("#moe footer")).to_contain_text("Experts 2 and 3 tie")
    type_over(page, "x-1", "0.3")
    type_over(page, "x-2", "0.2")
    expect(page.locator("#dense footer")).to_contain_text("leaves 7 of 12")


@pytest.mark.extended
def test_half_typed_numbers_are_left_alone(page):
    x = field(page, "x-1")
    x.click()
    for typed, key in enumerate("-1.5e-1", 1):
        page.keyboard.type(key)
        frames_pass(page)
        assert x.input_value() == "-1.5e-1"[:typed]
        assert x.get_attribute("aria-invalid") is None
    expect(readout(page, "score-1")).to_have_text("−0.15")
    x.evaluate("(field) => field.setSelectionRange(2, 2)")
    page.keyboard.type("0")
    expect(readout(page, "score-1")).to_have_text("−1.05")
    assert x.evaluate("(field) => [document.activeElement === field, field.selectionStart]") == [
        True,
        3,
    ]


def test_fractions_vectors_arrows_and_drags(page):
    type_over(page, "x-2", "1/2")
    expect(readout(page, "score-2")).to_have_text("0.5")
    type_over(page, "x-1", "[3, 4]")
    page.keyboard.press("Enter")
    expect_x(page, "3", "4")
    for key in ("ArrowUp", "ArrowUp", "Shift+ArrowDown"):
        page.keyboard.press(key)
    expect_x(page, "2.2")
    drag(page, field(page, "x-1"), -60, 0)
    expect_x(page, "1.2")
    drag(page, field(page, "router-1-3"), 0, -180)
    expect(readout(page, "score-3")).to_have_text("2.4")
    field(page, "undo").click()
    expect(field(page, "router-1-3")).to_have_value("-1")
    expect_x(page, "1.2")


def test_refused_text_gets_a_message_and_the_results_are_marked_stale(page):
    x = field(page, "x-2")
    for text, cause in {
        "1,000": "ambiguous",
        "nan": "not a number",
        "": "Type a number",
        "2e6": "range",
    }.items():
        x.fill(text)
        expect(page.locator("#x-2-error")).to_contain_text(cause)
        expect(x).to_have_attribute("aria-invalid", "true")
        expect_y(page)
    expect_stale(page)
    expect(page.locator("#moe svg")).to_have_css("opacity", "0.3")
    x.fill(" 1,5")
    expect(readout(page, "score-2")).to_have_text("1.5")
    expect(page.locator("#x-2-error")).to_have_count(0)
    expect_stale(page, False)


def test_undo_takes_back_exactly_the_last_thing(page):
    type_over(page, "x-1", "5")
    type_over(page, "x-2", "1/x")
    field(page, "undo").click()
    expect_x(page, "5", "2")
    paste(page, "x-1", "[1, 2, 3]")
    expect(page.locator("#x-1-error")).to_be_visible()
    page.keyboard.press("Control+z")
    expect(page.locator("#x-1-error")).to_have_count(0)
    expect_x(page, "5", "2")
    page.evaluate("document.activeElement.blur()")
    cyrillic = {"key": "я", "code": "KeyZ", "ctrlKey": True}
    page.locator("body").dispatch_event("keydown", cyrillic)
    expect_x(page, "1", "2")
    page.keyboard.press("Control+y")
    expect_x(page, "5", "2")


@pytest.mark.extended
def test_a_burst_draws_only_its_last_value_by_the_next_frame(page):
    drawn = field(page, "x-1").evaluate(
        """async (field) => {
          const score = document.querySelector("[data-value=score-1]");
          const seen = [];
          new MutationObserver((changes) => seen.push(...changes.map(() => score.textContent)))
            .observe(score, { subtree: true, characterData: true, childList: true });
          for (let value = 2; value <= 50; value++) {
            field.value = value;
            field.dispatchEvent(new Event("input", { bubbles: true }));
          }
          await new Promise(requestAnimationFrame);
          return seen;
        }"""
    )
    assert drawn == ["50"]


@pytest.mark.extended
def test_an_edit_touches_no_hidden_chapter(page):
    page.evaluate(
        """() => {
          window.touched = new Set();
          new MutationObserver((changes) => changes.forEach(({ target }) => touched.add(target.parentElement.closest("[data-panel]")?.id)))
            .observe(document.querySelector("main"), { subtree: true, attributes: true, childList: true, characterData: true });
        }"""
    )
    type_over(page, "x-1", "-1")
    expect_selected(page, 2, 3)
    frames_pass(page)
    assert set(page.evaluate("[...touched]")) - {None} == {"dense", "moe", "article"}


@pytest.mark.parametrize("in_view", [False, True])
def test_notes_wait_for_a_free_frame_only_while_out_of_view(page, in_view):
    if in_view:
        page.get_by_text("The token on screen").scroll_into_view_if_needed()
    frames_pass(page)
    seen = field(page, "x-1").evaluate(
        """async (field) => {
          const seen = [];
          for (const value of [5, 6, null]) {
            if (value) field.value = value;
            if (value) field.dispatchEvent(new Event("input", { bubbles: true }));
            await new Promise(requestAnimationFrame);
            seen.push(document.querySelector("article").textContent.match(/vector x = .(\\d)/)[1]);
          }
          return seen;
        }"""
    )
    assert seen == (["5", "6", "6"] if in_view else ["1", "1", "6"])


@pytest.mark.extended
def test_bands_ease_to_a_typed_change_but_keep_up_with_a_drag(page):
    band = page.locator("#moe .band").first
    expect(band).to_have_css("transition-duration", "0.2s")
    field(page, "x-1").hover()
    page.mouse.down()
    expect(band).to_have_css("transition-duration", "0s")


def test_arithmetic_appears_beside_the_pointer_and_a_pin_outlasts_edits(page):
    x, y = centre(page.locator("[data-part=expert-1-hidden-1]"))
    page.mouse.move(x, y)
    tip = page.locator(".working")
    expect(tip).to_contain_text("ReLU(1 × 1 + 2 × 1)")
    assert abs(tip.bounding_box()["y"] - y) < 30
    page.mouse.click(x, y)
    open_side(page, "weights")
    type_over(page, "expert-1-up-2-1", "3")
    expect(tip).to_contain_text("ReLU(1 × 1 + 2 × 3) = ReLU(7) = 7")
    page.keyboard.press("Escape")
    expect(tip).to_have_count(0)


@pytest.mark.extended
def test_a_weight_is_reached_and_edited_by_keys(page):
    page.locator("[data-diagram=dense]").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(field(page, "weight")).to_be_focused()
    title = page.text_content(".working b")
    page.keyboard.type("40")
    expect(page.locator(".working")).to_contain_text("× 40")
    page.keyboard.press("Escape")
    expect(page.locator("[data-diagram=dense]")).to_be_focused()
    assert title.startswith("Dense up")


@pytest.mark.extended
def test_a_tap_shows_the_arithmetic_on_a_phone(visit):
    page = visit(viewport=PHONE, has_touch=True)
    page.locator("[data-part=gate-2]").scroll_into_view_if_needed()
    page.touchscreen.tap(*centre(page.locator("[data-part=gate-2]")))
    expect(page.locator(".working")).to_contain_text("exp(2) / (exp(1) + exp(2))")
    expect(page.locator(".working")).to_be_in_viewport(ratio=1)


def test_the_page_survives_a_translator_and_an_extension(page):
    page.evaluate(
        """() => {
          const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
          while (texts.nextNode()) found.push(texts.currentNode);
          for (const text of found.filter((each) => !each.parentElement.closest("[translate=no], script, style"))) {
            const font = document.createElement("font");
            font.textContent = text.data.toUpperCase();
            text.replaceWith(font);
          }
          for (const each of document.querySelectorAll("input, footer, .drawing")) each.before(document.createElement("ins"));
        }"""
    )
    type_over(page, "x-1", "-1")
    expect_selected(page, 2, 3)
    expect(page.locator("#moe .sum[translate=no] .maths").last).to_have_text("≈ [1.991, −3.807]")
    field(page, "reset").click()
    expect_x(page, "1", "2")
    expect(page.locator("#dense footer")).to_contain_text("[3.25, 1.5]")


def test_an_exception_is_said_and_logged_and_loses_nothing(visit):
    page, logged = visit(noisy=True), []
    page.on("console", lambda line: logged.append(line.text))
    run_python(
        page,
        "from moe_explainer.view import wording as w; good = w.clipped; w.clipped = lambda _: 1 / 0",
    )
    type_over(page, "x-1", "7")
    expect(page.locator("#status")).to_contain_text("Something went wrong")
    expect(page.locator("#status")).to_be_visible()
    expect_stale(page)
    page.wait_for_url("**/#x=7,2")
    assert any("ZeroDivisionError" in line for line in logged)
    run_python(page, "w.clipped = good")
    page.keyboard.type("5")
    expect(readout(page, "score-1")).to_have_text("75")
    expect(page.locator("#status")).to_be_hidden()
    expect_stale(page, False)


@pytest.mark.parametrize("viewport", [PHONE, None], ids=["phone", "laptop"])
def test_with_scripts_off_every_chapter_is_readable(visit, viewport):
    page = visit(
        ready=False, java_script_enabled=False, **({"viewport": viewport} if viewport else {})
    )
    assert "1.462" in page.locator("#moe svg:visible").text_content()
    for chapter, panel, words in (
        ("routing", "map", "A score is a dot product"),
        ("capacity", "sentence", "3 of 18 choices are dropped"),
        ("designs", "scale", "Total and active"),
        ("training", "train", "Collapse, and two cures"),
        ("real", "real", "What each expert gets"),
    ):
        page.click(f"nav [href$={chapter}]")
        expect(page.locator(f"#{panel}")).to_be_visible()
        expect(page.get_by_text(words).first).to_be_visible()
        expect(page.locator("#dense")).to_be_hidden()
