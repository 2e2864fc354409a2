"""The sentence in the experts' slots."""

from collections import Counter
from math import ceil

from hypothesis import example, given

from moe_explainer import load
from moe_explainer.formats.records import to_record
from moe_explainer.model.example import LONGER_SENTENCE
from moe_explainer.model.loads import sentence_loads
from moe_explainer.model.trace import follow
from moe_explainer.view import spoken, wording
from moe_explainer.view.scene import Box, Curve, Text
from moe_explainer.view.slots import slots_scene
from tests import oracle
from tests.view.looking import RECORDS, WIDTHS, assert_mentions, assert_says, fewer, shapes


def choices(record):
    """Every (token, expert, fate), where the fate is the role of its chip."""
    vectors = [oracle.exact(token["x"]) for token in record["tokens"]]
    dropped = oracle.dropped_choices(record, vectors)
    return [
        (token, at, "vacant" if (token, at) in dropped else "unit" if rank else "solid")
        for token, x in enumerate(vectors)
        for rank, at in enumerate(oracle.ranking(record, x)[: record["top_k"]])
    ]


@fewer
@given(RECORDS, WIDTHS)
@example(to_record(LONGER_SENTENCE), 324)
@example(to_record(LONGER_SENTENCE), 1280)
def test_every_choice_is_a_chip_and_a_band(record, width):
    tokens = [token | {"text": f"t{at}"} for at, token in enumerate(record["tokens"])]
    scenario, wanted = load(record | {"tokens": tokens}), choices(record)
    scene = slots_scene(scenario, sentence_loads(follow(scenario)), width)
    words = {text.at: text.text for text in shapes(Text, scene)}
    chips = [box for box in shapes(Box, scene) if box.role.startswith(("solid", "unit", "vacant"))]
    assert Counter((words[box.centre], box.role) for box in chips) == Counter(
        (f"t{token}", f"{fate} e{at + 1}") for token, at, fate in wanted
    )
    assert Counter(curve.role for curve in shapes(Curve, scene)) == Counter(
        f"{'lost' if fate == 'vacant' else 'own-band' if token == scenario.followed else 'band'} e{at + 1}"
        for token, at, fate in wanted
    )
    assert [words[spot.box.centre] for spot in scene.spots] == [each["text"] for each in tokens]
    followed = [words[box.centre] for box in shapes(Box, scene) if box.role == "result"]
    assert followed == [scenario.token.text]


@fewer
@given(RECORDS)
@example(to_record(LONGER_SENTENCE))
def test_slots_are_worked_out_and_the_empty_ones_drawn(record):
    record = {"capacity_factor": 1.25} | record
    scenario, wanted = load(record), choices(record)
    loads, count, tokens = (
        sentence_loads(follow(scenario)),
        len(record["experts"]),
        len(record["tokens"]),
    )
    factors = record["capacity_factor"], tokens, record["top_k"]
    slots = ceil(oracle.exact(factors[0]) * tokens * record["top_k"] / count)
    served = sum(fate != "vacant" for *_, fate in wanted)
    assert_says(wording.slot_sum(scenario, loads), *factors, count, slots)
    dropped = [len(wanted) - served, len(wanted)] * (served < len(wanted))
    empty = slots * count - served
    assert_says(wording.drops(loads), *dropped, *[empty] * bool(empty))
    scene = slots_scene(scenario, loads)
    drawn = [box for box in shapes(Box, scene) if box.role == "zeroed"]
    assert len(drawn) == min(slots, tokens) * count - served
    captions = [text.text for text in shapes(Text, scene) if "asked" in text.text]
    for at, caption in enumerate(captions):
        assert_mentions(caption, sum(own == at for _, own, _ in wanted))


def test_a_screen_reader_is_told_who_runs_and_who_is_dropped():
    said = spoken.queues(LONGER_SENTENCE, sentence_loads(follow(LONGER_SENTENCE)))
    sentences = [each.partition("drops") for each in said.split(". ")]
    for token, at, fate in choices(to_record(LONGER_SENTENCE)):
        runs, _, drops = sentences[at]
        assert f"“{LONGER_SENTENCE.tokens[token].text}”" in (drops if fate == "vacant" else runs)


def test_a_larger_gate_has_a_broader_band():
    scenario = load("#token=sat,1,2")
    scene = slots_scene(scenario, sentence_loads(follow(scenario)))
    widths = {curve.role: curve.width for curve in shapes(Curve, scene)}
    assert widths["own-band e2"] > 1.5 * widths["own-band e1"]


@fewer
@given(RECORDS)
@example(to_record(LONGER_SENTENCE))
def test_the_height_is_the_same_at_any_capacity_and_holds_every_chip(record):
    scenarios = [load(record).with_moe(capacity_factor=step / 5) for step in range(1, 16)]
    for width in 944, 1280:
        scenes = [slots_scene(each, sentence_loads(follow(each)), width) for each in scenarios]
        (height,) = {scene.height for scene in scenes}
        assert max(box.y + box.height for scene in scenes for box in shapes(Box, scene)) < height
