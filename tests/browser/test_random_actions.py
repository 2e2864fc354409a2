"""A seeded learner who tries everything. `make test-long` makes it thousands of actions."""

import inspect
import os
from random import Random

import pytest

from tests.browser.driving import LAPTOP, PHONE, fragment, frames_pass, paste, run_python
from tests.page.later_chapters import check_later_chapters, inputs_of
from tests.view.looking import assert_nodes_agree
from tooling.scenarios import random_scenario

ACTIONS = 2000 if os.environ.get("LONG_TESTS") else 150
TYPED = ["0", "-1000000", "1e-7", "0,5", "−2", "0.1", "999.99", "1/4", "[0.6, 0.4]"]
REFUSED = ["-", "1e", "", "junk", "1,000"]
KEYS = [
    "ArrowUp",
    "ArrowDown",
    "ArrowLeft",
    "ArrowRight",
    "Enter",
    "Escape",
    "PageDown",
    "Control+z",
    "Control+y",
]
OPTIONS = [
    {},
    {"softmax": "all"},
    {"gate": "sigmoid", "shared": {"up": [[1], [0.5]], "down": [[1, -1]]}},
    {"capacity_factor": 0.5},
]
# The ones left out would open the browser's own dialogs.
CLICKABLE = "button:not([name=print], [name^=copy]), [type=radio], [type=checkbox]"
RENDER = """
import json
from moe_explainer.formats.records import to_record
from moe_explainer.page.layout import live_regions
from moe_explainer.view.markup import to_html
session.draw()
regions = {name: "".join(map(to_html, children)) for name, children in live_regions(session.state)}
scenario = session.state.scenario
json.dumps([regions, to_record(scenario) | {"x": scenario.token.x}, session.state.upto < 8, inputs_of(session.state)])
"""
# The numbers on screen, and the regions whose patched DOM is not what a fresh render would give.
SNAPSHOT = """async (render) => {
  const [regions, record, heldBack, inputs] = JSON.parse((await startingPyodide).runPython(render));
  const digest = (root) => [...root.querySelectorAll("*")].map((each) =>
    [each.tagName, each.getAttribute("class"), each.getAttribute("d"), each.style.cssText, each.type === "file" ? "" : each.value,
     each.checked, each.type === "textarea" || each.childElementCount || each.textContent].join("|"));
  const stale = Object.entries(regions).flatMap(([id, html]) => {
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html });
    const [live, expected] = [digest(document.getElementById(id)), digest(fresh.content)];
    return live.length === expected.length ? live.filter((each, at) => each !== expected[at]) : [id];
  });
  const nodes = [...document.querySelectorAll("svg [data-value], [data-node]")].filter((each) => each.closest("svg").checkVisibility());
  const shown = Object.fromEntries(nodes.map((each) => [each.dataset.value ?? each.dataset.node, each.textContent]));
  const html = Object.fromEntries(["train", "real"].map((id) => [id, document.getElementById(id).innerHTML]));
  return { stale, record, heldBack, shown, inputs, html };
}"""


def act(page, random):
    def any_of(selector):
        found = page.locator(selector).filter(visible=True)
        return found.nth(random.randrange(found.count())) if found.count() else None

    match random.choices(range(9), weights=[5, 8, 3, 4, 3, 2, 1, 1, 0.4])[0]:
        case 0 if target := any_of("input[type=text], [name=text]"):
            target.fill(random.choice([*TYPED, *REFUSED]))
        case 1:
            any_of(CLICKABLE).evaluate("(control) => (control.focus(), control.click())")
        case 2 if menu := any_of("select"):
            menu.select_option(index=random.randrange(menu.locator("option").count()))
        case 3 if target := any_of("[data-diagram], .handle, [type=range], [name^=x-]"):
            target.press(random.choice(KEYS))
        case 4 if diagram := any_of("[data-diagram] svg"):
            box = diagram.bounding_box()
            x, y = (
                box["x"] + random.random() * box["width"],
                box["y"] + random.random() * box["height"],
            )
            diagram.dispatch_event("click", {"clientX": x, "clientY": y})
        case 5:
            any_of("nav a").dispatch_event("click")
        case 6 if target := any_of("input.number"):
            text = random.choice(["[1, -2]", "[[1,2,3],[4,5,6]]", "1\t0\t2\t0\n0\t1\t0\t2"])
            paste(page, target.get_attribute("name"), text)
        case 7:
            sizes = [random.randint(*span) for span in ((2, 8), (1, 4), (1, 32), (1, 12))]
            record = random_scenario(random.randrange(999), *sizes, top_k=2) | random.choice(
                OPTIONS
            )
            record |= random.choice(
                [{}, {"bias": [random.randint(-3, 3) / 10 for _ in range(sizes[0])]}]
            )
            page.evaluate("(hash) => (location.hash = hash)", fragment(record))
        case 8:
            page.set_viewport_size(random.choice([LAPTOP, PHONE]))


@pytest.mark.extended
@pytest.mark.parametrize("seed", [1, 2])
def test_after_every_random_action_the_numbers_are_right(page, seed):
    random, compared, chapters, later = Random(seed), 0, set(), set()
    run_python(page, inspect.getsource(inputs_of))
    for number in range(ACTIONS):
        act(page, random)
        frames_pass(page)
        snapshot = page.evaluate(SNAPSHOT, RENDER)
        assert snapshot["stale"] == [], number
        shown = {name: text for name, text in snapshot["shown"].items() if text != "?"}
        assert_nodes_agree(shown, snapshot["record"])
        assert snapshot["heldBack"] or shown == snapshot["shown"]
        later |= check_later_chapters(snapshot["inputs"], snapshot["html"].get)
        compared += len(shown)
        chapters.add(run_python(page, "session.state.chapter"))
    assert compared > 10 * ACTIONS and len(chapters) >= 4 and later
