"""Using the page without a browser: only controls that are on screen, and only what it shows."""

import json
import re
from html import unescape

from moe_explainer.model.example import EXAMPLE
from moe_explainer.page import controls, fields, sharing
from moe_explainer.page.layout import FRAME, live_regions
from moe_explainer.page.navigation import open_chapter
from moe_explainer.page.state import Place, initial
from moe_explainer.view.markup import to_html

ADDRESS = "https://course.example/moe.html"


def opened(link="", show=(), start=EXAMPLE):
    state = initial(start, show)._replace(sizes={}, place=Place(ADDRESS))
    return sharing.open_link(state, link) if link else state


def in_chapter(name, state=None):
    return open_chapter(state or opened(), name)


def with_file(state, record):
    return sharing.open_file(state, json.dumps(record).encode())


def reloaded(state):
    return opened(f"#{sharing.address_fragment(state)}", state.show, state.start)


def descendants(elements):
    for element in elements:
        yield element
        if type(element.content) is tuple:
            yield from descendants(element.content)


def on_screen(state, *panels):
    """Each live element with its panel, which is "" in the frame."""
    for region, children in live_regions(state):
        holder = "" if region in FRAME else region.partition("-")[0]
        if not panels or holder in panels or region in panels:
            yield from ((holder, element) for element in descendants(children))


def usable(state):
    """Each enabled control that is not a number field, as (panel, name, value)."""
    for holder, (tag, attributes, content) in on_screen(state):
        name, kind = attributes.get("name"), attributes.get("type")
        if not name or "aria-disabled" in attributes or "number" in attributes.get("class", ""):
            continue
        if tag == "select":
            others = [each.attributes for each in content if "selected" not in each.attributes]
            yield from ((holder, name, option["value"]) for option in others)
        elif kind == "checkbox":
            yield holder, name, "" if "checked" in attributes else "on"
        elif tag == "button" or (kind == "radio" and "checked" not in attributes):
            yield holder, name, attributes.get("value", "")
        elif kind != "radio":
            yield holder, name, None  # it takes any text


def can(state, name, value=""):
    return any(each[1:] == (name, str(value)) for each in usable(state))


def use(state, name, value=""):
    """Operate a control, which must be there. Its effects replace any earlier ones."""
    holders = [each[0] for each in usable(state) if each[1:] in ((name, str(value)), (name, None))]
    assert holders, f"No control {name} takes {value!r}"
    return controls.operate(state._replace(effects=()), holders[0], name, str(value))


def typing(state, field, text):
    """Type over a number, key by key, and stay in its field."""
    state = fields.enter(state, field)
    for end in range(1, len(text) + 1):
        state = fields.type_into(state, field, text[:end])
    return state


def typed(state, field, text):
    return fields.leave(typing(state, field, text), field)


def field(state, name):
    (found,) = (each for _, each in on_screen(state) if each.attributes.get("name") == name)
    return found.attributes


def text_of(*elements):
    html = re.sub(r"</?(span|b|a|i)\b[^>]*>", "", "".join(map(to_html, elements)))
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def said(state, *panels):
    """The text of these panels or regions, or else of all that is live on screen."""
    return text_of(
        *(
            element
            for region, children in live_regions(state)
            if not panels or region.partition("-")[0] in panels
            for element in children
        )
    )


def html_of(state, panel):
    regions = (each for name, each in live_regions(state) if name.partition("-")[0] == panel)
    return "".join(to_html(element) for children in regions for element in children)


def nodes(state):
    """The diagrams' numbers, by name."""
    return {
        name: element.content
        for _, element in on_screen(state, "dense", "moe")
        if (name := element.attributes.get("data-value") or element.attributes.get("data-node"))
    }


def effect(state, kind):
    (found,) = (each for each in state.effects if isinstance(each, kind))
    return found
