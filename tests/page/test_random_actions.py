"""Seeded runs of whatever a learner could do next, with what must hold after every action."""

import os
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from moe_explainer.formats.records import to_record
from moe_explainer.page import controls, fields, pointing, sharing, undo
from moe_explainer.page.chapters import CHAPTERS, PANELS, shown
from moe_explainer.page.navigation import open_chapter
from moe_explainer.page.panels.real import Real
from moe_explainer.view.scene import Stage
from tests import oracle
from tests.model.trained import MODEL
from tests.page.later_chapters import check_later_chapters, inputs_of
from tests.page.using import (
    html_of,
    nodes,
    on_screen,
    opened,
    reloaded,
    said,
    typed,
    typing,
    usable,
    with_file,
)
from tests.view.looking import assert_mentions, assert_nodes_agree, weights

SEEDS, ACTIONS = range(300 if os.environ.get("LONG_TESTS") else 6), 40
KEYS = "0", "-1.5", "1/3", "0.0625", "1e6", "[3, -4]", "-", "x", "1/0", "2e9"
TEXTS = "", "word", "<b> é", "if n < 12 + 7:\n\treturn the whale"
PASTES = "1\t2", "1 2 3 4\n4 3 2 1", "[[1, 2], [3]]"
LINKS = (
    "#x=-1,2",
    "#experts=8&top_k=8",
    "#chapter=designs&step=5",
    "#top_k=0",
    "#chapter=capacity&gate=sigmoid&bias=0,0,0.5,0&capacity_factor=0.5&shared-up=1,2&shared-down=1,-1",
)
FILE = {"top_k": 1, "questions": [{"prompt": "Who?", "choices": ["a", "b"], "answer": 1}]}
REPLACING = "keep-copy", "undo", "redo", "reset", "open"  # only these may end a copy's protection


def act(state, random):
    """Do one thing, and name it."""
    roll, pick = random.random(), random.choice
    numbers = [
        each.attributes["name"]
        for _, each in on_screen(state)
        if each.attributes.get("class", "").startswith("number")
    ]
    if roll < 0.2 and numbers:
        return "type", pick([typing, typed])(state, pick(numbers), pick(KEYS))
    if roll < 0.24 and numbers:
        return "paste", fields.paste(state, pick(numbers), pick(PASTES))
    if roll < 0.32 and "moe" in shown(state):
        return "tap", pointing.tap(state, "moe", (random.uniform(0, 780), random.uniform(0, 420)))
    if roll < 0.42:
        return "chapter", open_chapter(state, pick([*CHAPTERS]))
    if roll < 0.45:
        return "open", pick([sharing.open_link(state, pick(LINKS)), with_file(state, FILE)])
    options = [each for each in usable(state) if each[1] not in ("download", "open")]
    name = pick(sorted({name for _, name, _ in options}))
    holder, _, value = pick([each for each in options if each[1] == name])
    if value is None:
        value = pick(["0.05", "1.5"] if name == "capacity" else TEXTS)
    return name, controls.operate(state, holder, name, value)


def check_the_screen(state):
    assert_nodes_agree(
        {k: v for k, v in nodes(state).items() if v != "?"}, to_record(state.scenario)
    )
    named = {each.attributes.get("name") for _, each in on_screen(state)}
    assert {name for name, draft in state.drafts.items() if not draft.applied} <= named
    if not controls.is_stale(state):
        for _, each in on_screen(state):
            name = each.attributes.get("name", "")
            if (cell := fields.cell_of(state, name)) and name not in state.drafts:
                assert float(each.attributes["value"]) == state.scenario.value(cell)


def check_the_sentences(state):
    """The sums, counts and drops that stand beside the diagrams."""
    record, panels = to_record(state.scenario), shown(state)
    found, owners = oracle.results(record), [name.rsplit("-", 3)[0] for name in weights(record)]
    idle = [
        f"expert-{at}"
        for at, _ in enumerate(record["experts"], 1)
        if str(at) not in found["expert_outputs"]
    ]
    dense = owners.count("dense")
    stored, active = len(owners) - dense, sum(each not in ("dense", *idle) for each in owners)
    if "scale" in panels and not found["dropped"]:  # it counts the design, and not one token's luck
        assert_mentions(said(state, "scale"), active, stored)
    if "moe" in panels:
        assert_mentions(said(state, "moe"), active, stored)
        for key in "scores", "gates", "y":
            assert_mentions(said(state, "moe"), *found[key])
    if "dense" in panels:
        assert_mentions(said(state, "dense"), dense, dense)
        assert_mentions(said(state, "dense"), *found["dense_hidden"])
        assert f"leaves {found['dense_hidden'].count(0)} of" in said(state, "dense")
    if "sentence" in panels:
        vectors = [oracle.exact(token["x"]) for token in record["tokens"]]
        drops = len(oracle.dropped_choices(record, vectors))
        words = f"{drops} of {len(vectors) * record['top_k']} choices" if drops else "No choice is"
        assert words in said(state, "sentence")
        assert_mentions(said(state, "sentence"), *found["y"])
    if "article" in panels and state.chapter == "compare":
        for key in "x", "scores", "y":
            assert_mentions(said(state, "article"), *found[key])


@pytest.mark.parametrize(("chapter", "panel"), [("training", "train"), ("real", "real")])
@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 6])
def test_whatever_a_learner_does_within_one_chapter(chapter, panel, seed):
    """A run through the whole page seldom stays long enough to switch experts off, or to train."""
    random = Random(seed)
    state = open_chapter(opened(LINKS[-1] if seed % 2 == 0 else "").keeping(Real(MODEL)), chapter)
    for _ in range(ACTIONS // 2):
        _, name, value = random.choice([each for each in usable(state) if each[0] == panel])
        if random.random() < 0.3:
            name, value = {"train": ("train", ""), "real": ("switch", str(random.randrange(8)))}[
                panel
            ]
        state = controls.operate(
            state, panel, name, random.choice(TEXTS) if value is None else value
        )
        state = controls.tick(state, 0.1)
        assert check_later_chapters(inputs_of(state), partial(html_of, state)) == {panel}


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_a_learner_does(seed):
    random, done = Random(seed), []
    show = tuple(random.sample(PANELS, 6)) if seed % 3 == 2 else ()
    state = opened(show=show).keeping(Real(MODEL))
    for _ in range(ACTIONS):
        before, (name, acted) = state, act(state, random)
        state = controls.tick(acted, 0.01)._replace(effects=())
        done.append(name)
        assert state.work.own.scenario == acted.work.own.scenario, done
        if (before.work.copy or state.work.copy) and name not in REPLACING:
            assert state.work.own.scenario == before.work.own.scenario, done
        if undo.can_undo(state) and not controls.is_stale(state):
            assert undo.redo(undo.undo(state)).history[:3] == state.history[:3], done
        check_the_screen(state)
        if state.upto == Stage.COUNTS:
            check_the_sentences(state)
        check_later_chapters(inputs_of(state), partial(html_of, state))
    linkable = replace(state.work.own.scenario, questions=())
    assert reloaded(state).work.own.scenario == linkable, done
