"""The real model's panel: loading, limits, switches, and what its questions and notes claim."""

from dataclasses import replace

import pytest

from moe_explainer.model.reading import LONGEST_TEXT, read
from moe_explainer.page.controls import is_stale, operate, tick
from moe_explainer.page.effects import Download, LoadFiles, Rewrite
from moe_explainer.page.layout import live_regions, page
from moe_explainer.page.panels import real
from moe_explainer.page.questions import QUESTIONS
from moe_explainer.page.sharing import open_link
from moe_explainer.page.undo import undo
from moe_explainer.view.markup import to_html
from moe_explainer.view.real import SAMPLES, visible
from tests.model.trained import CONTENTS, MODEL
from tests.page.using import can, effect, in_chapter, on_screen, opened, said, typed, use, with_file

LOADING = tick(in_chapter("real"), 0)
LOAD = effect(LOADING, LoadFiles)
READY = LOAD.done(LOADING._replace(effects=()), CONTENTS)
TEXT = SAMPLES["mixed"]


def experts(state):
    """Each token's experts in the layer on screen, from 1 and best first."""
    found = (each.attributes.get("data-experts") for _, each in on_screen(state, "real"))
    return [[*map(int, each.split(","))] for each in found if each]


def best(text, layer, count=2):
    return (read(MODEL, text).layers[layer].ranking[:, :count] + 1).tolist()


def test_the_model_is_asked_for_once_and_only_when_its_panel_shows():
    assert not tick(opened(), 0).effects and effect(tick(opened(show=("real",)), 0), LoadFiles)
    assert {*LOAD.names} == {*CONTENTS} and tick(LOADING, 0) is LOADING
    halfway = LOAD.progress(LOADING, 0.5)
    assert [float(e.attributes["value"]) for _, e in on_screen(halfway) if e.tag == "progress"] == [
        0.5
    ]
    assert "Loading" in said(LOADING) and "Loading" not in said(READY)


def test_a_stored_example_stands_until_then_and_is_stale_for_other_text():
    assert to_html(page(opened(), MODEL)).count("data-experts") == len(best(TEXT, 0))
    assert [name for name, _ in live_regions(LOADING) if "real" in name] == ["real-region-1"]
    typed = use(LOADING, "text", "Call me")
    assert is_stale(typed) and not is_stale(LOADING) and not is_stale(in_chapter("compare", typed))
    arrived = LOAD.done(typed, CONTENTS)
    assert not is_stale(arrived) and experts(arrived) == best("Call me", 0)


@pytest.mark.parametrize(
    "fail",
    [
        lambda state: LOAD.failed(state, "The connection was lost."),
        lambda state: LOAD.done(state, CONTENTS | {"model.safetensors": b"<html>Sign in"}),
    ],
    ids=["connection", "damaged"],
)
def test_a_failed_load_says_why_keeps_the_text_and_can_be_retried(fail):
    failed = fail(use(LOADING, "text", "Call me"))
    assert failed.of(real.Real).problem in said(failed) and "Loading" not in said(failed)
    assert not tick(failed, 0).effects
    again = use(failed, "retry")
    assert not can(again, "retry") and "Loading" in said(again)
    assert experts(effect(again, LoadFiles).done(again, CONTENTS)) == best("Call me", 0)


def test_each_layer_shows_its_own_routing():
    state = READY
    for layer in reversed(range(MODEL.layers)):
        state = use(state, "layer", layer)
        assert experts(state) == best(TEXT, layer)
        favourites = MODEL.statistics.favourites[layer][0]
        assert " ".join(dict.fromkeys(map(visible, favourites))) in said(state, "real")


def test_a_chosen_token_shows_its_scores_and_what_comes_next():
    state, reading = use(READY, "choose", 3), read(MODEL, TEXT)
    words = said(state, "real").replace("−", "-")
    assert f"“{visible(reading.tokens[3])}”" in words
    assert all(
        f"{score:.1f}".replace("-0.0", "0.0") in words for score in reading.layers[0].scores[3]
    )
    token, chance = reading.likeliest(3)[0]
    assert f"{visible(token)} {chance:.0%}" in words
    assert f"“{visible(read(MODEL, TEXT + ' whale').tokens[-1])}”" in said(
        use(state, "text", TEXT + " whale")
    )


def test_text_past_the_context_gets_a_note_and_past_the_limit_is_refused():
    text = "7" * LONGEST_TEXT
    state = use(READY, "text", text)
    assert len(experts(state)) == MODEL.context
    assert f"{read(MODEL, text).left_out} tokens" in said(state, "real")
    refused = use(state, "text", text + "7")
    assert refused.text == effect(refused, Rewrite).text == text
    assert f"{LONGEST_TEXT:,}" in said(refused, "notice")
    assert not said(use(refused, "text", "short"), "notice")


@pytest.mark.parametrize("text", ["", " ", "\n\t", "é 😀 語", "</textarea><u>"])
def test_any_text_is_routed_and_stays_text(text):
    state = use(READY, "text", text)
    assert len(experts(state)) == len(MODEL.tokenizer.encode(text))
    assert not any("<u>" in to_html(each) for _, region in live_regions(state) for each in region)


def test_my_text_comes_back_after_the_samples():
    state = use(use(use(READY, "text", "my words"), "sample", "code"), "sample", "sums")
    assert state.text == SAMPLES["sums"] and use(state, "sample", "mine").text == "my words"
    state = use(use(state, "text", "an edited sample"), "sample", "code")
    texts = [use(state, "sample", name).text for name in ("mine", "mine 2")]
    assert texts == ["my words", "an edited sample"]


def test_a_switched_off_experts_tokens_go_to_their_next_choices_and_predictions_suffer():
    off = best(TEXT, 0)[0][0]
    state = use(READY, "switch", off - 1)
    assert experts(state) == [[at for at in each if at != off][:2] for each in best(TEXT, 0, 3)]
    assert "less likely" in said(state, "real")
    _, choices, answer, *_ = QUESTIONS["real"][1].question
    assert "next choices" in choices[answer]
    for back in use(state, "switch", off - 1), use(state, "all-on"):
        assert said(back, "real") == said(READY, "real")


def test_a_switch_belongs_to_its_layer_and_two_experts_must_stay_on():
    state = use(READY, "layer", 1)
    for index in range(7):
        state = use(state, "switch", index)
    assert "must stay on" in said(state, "notice")
    assert all({*pair} == {7, 8} for pair in experts(state))
    assert experts(use(state, "layer", 0)) == best(TEXT, 0)


def test_a_repeated_word_can_go_to_other_experts():
    text = "I saw that that ship was the one that the old man saw, and that was that."
    places = [at for at, token in enumerate(read(MODEL, text).tokens) if token == " that"]
    layers = [best(text, layer) for layer in range(MODEL.layers)]
    assert any(len({frozenset(layer[at]) for at in places}) > 1 for layer in layers)
    _, choices, answer, *_ = QUESTIONS["real"][0].question
    assert choices[answer] == "No"


def test_the_moe_is_set_beside_its_twins():
    for each in MODEL.statistics.rivals:
        assert f"{each.name} {each.stored:,} {each.active:,} {each.loss:.3f}" in said(READY, "real")
    assert (MODEL.expert_count, MODEL.top_k) == (8, 2)  # as the notes say


@pytest.mark.parametrize(
    ("gap", "verdict"), [(0.1, "better than"), (0.002, "about as well as"), (-0.1, "worse than")]
)
def test_the_verdict_on_the_twins_follows_their_losses(gap, verdict):
    compute, moe, storage = MODEL.statistics.rivals
    rivals = compute._replace(loss=moe.loss + 1), moe, storage._replace(loss=moe.loss + gap)
    model = replace(MODEL, statistics=MODEL.statistics._replace(rivals=rivals))
    words = said(READY.keeping(real.Real(model)), "real")
    assert f"better than the twin of equal compute, and {verdict} the twin of equal st" in words


def test_the_stored_example_is_stale_for_another_layer():
    assert is_stale(operate(LOADING, "real", "layer", "1"))


def test_a_link_to_a_shorter_text_forgets_a_token_past_its_end():
    state = open_link(use(READY, "choose", 12), "#text=Call")
    assert f"“{visible(read(MODEL, 'Call').tokens[-1])}”" in said(state, "real")


@pytest.mark.parametrize("link", ["#chapter=real&x=3,4", "#text=theirs"])
def test_my_text_comes_back_after_a_link(link):
    assert use(open_link(use(READY, "text", "my essay"), link), "sample", "mine").text == "my essay"


def test_undo_and_reset_leave_numbers_that_are_not_on_screen_alone():
    state = in_chapter("real", typed(opened(), "x-1", "9"))
    assert not can(state, "undo") and not can(state, "reset") and undo(state) is state
    assert use(use(state, "side", "weights"), "undo").scenario.token.x == (1, 2)


def test_a_files_questions_show_its_diagram_here_too():
    question = {"prompt": "Who?", "choices": ["a", "b"], "answer": 1, "change": "x=3,1"}
    state = use(in_chapter("real", with_file(opened(), {"questions": [question]})), "quiz")
    assert "selects Expert 1, then" in said(use(state, "answer", 0), "moe")


def test_a_picture_and_the_link_say_that_an_expert_is_off():
    state = use(use(READY, "switch", 4), "side", "share")
    assert "switched off" in said(state, "share")
    picture = effect(use(use(state, "choose", 0), "download", "svg"), Download).text
    assert "Expert 5 switched off" in picture and "for “for” in layer 1" in picture


def test_redo_brings_back_a_file_whose_questions_stood_in_for_the_model():
    question = {"prompt": "Who?", "choices": ["a", "b"], "answer": 1}
    asked = use(with_file(READY, {"top_k": 1, "questions": [question]}), "quiz")
    undone = use(use(asked, "answer", 1), "undo")
    assert experts(undone) and use(undone, "redo").scenario == asked.scenario
