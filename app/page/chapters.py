"""The lesson's chapters, and which panels are on screen.

A chapter's notes are in `notes` and its questions in `questions`, under its name.
"""

from typing import NamedTuple

from ..formats.numbers import quoted
from ..model.errors import InputError
from ..view.scene import Stage
from .state import State


class Chapter(NamedTuple):
    title: str
    sentence: str
    hint: str
    panels: tuple[str, ...]
    trailer: str  # how the chapter before it invites the learner on


CHAPTERS = {
    "compare": Chapter(
        "Compare",
        "A Mixture of Experts lets a model grow cheaply: each token runs only a few experts.",
        "Drag or type any number in x or the router, and watch which experts run.",
        ("inputs", "dense", "moe", "block"),
        "",
    ),
    "routing": Chapter(
        "Routing",
        "The router gives each expert an arrow. A token goes to the arrows that point its way.",
        "A score is the dot product of x with an arrow. Drag the big dot, or an arrow’s tip.",
        ("inputs", "map", "moe"),
        "how the router picks",
    ),
    "capacity": Chapter(
        "Capacity",
        "If each expert has room for only so many tokens, what does not fit is dropped.",
        "Hardware likes equal piles of work, so some models cap each expert’s load. Slide the cap.",
        ("sentence",),
        "when an expert is full",
    ),
    "designs": Chapter(
        "Designs",
        "More experts add to what a model stores. Top-k sets what each token pays for.",
        "Change the design, or try a real model’s, and compare total with active parameters.",
        ("design", "moe", "scale"),
        "how real models arrange their experts",
    ),
    "training": Chapter(
        "Training",
        "The router is learned, and left to itself it can starve some experts.",
        "Press Train to watch the experts divide the plane. Then try the lopsided task.",
        ("train",),
        "where the router comes from",
    ),
    "real": Chapter(
        "A real model",
        "Nobody tells an expert what to learn. See how a trained router divides your text.",
        "Type anything. A tiny Mixtral, trained on a novel, speeches, Python and sums, runs here.",
        ("real",),
        "what real experts learn",
    ),
}
NOTES = "article"  # the panel
EVERY_CHAPTER = "title", NOTES

# Every panel, by where it stands, in the page's order.
STAGE = (
    "walk", "experiments", "overview", "design", "dense", "map", "moe", "sentence", "scale",
    "train", "real",
)  # fmt: skip
SIDE = "weights", "share"
BELOW = "block", NOTES
PANELS = ("title", "inputs", *STAGE, *SIDE, *BELOW)

DIAGRAMS = "dense", "moe"
SPOILERS = "map", "sentence", "scale", "train", "real", NOTES  # of the walk's questions


def panels_named(text: str) -> tuple[str, ...]:
    """Read a list such as `inputs, moe`."""
    names = tuple(text.lower().replace(",", " ").split())
    for name in names:
        if name not in PANELS:
            raise InputError(f"Cannot show {quoted(name)}. Choose from {', '.join(PANELS)}.")
    return names


def asked_for(state: State) -> tuple[str, ...]:
    """List the panels of the embed, or else of the chapter."""
    return state.show or (*EVERY_CHAPTER, *CHAPTERS[state.chapter].panels)


def inputs_hold_fields(state: State) -> bool:
    """A name has one field. If an embed leaves the MoE out, the inputs panel takes its fields."""
    return "inputs" in state.show and "moe" not in state.show


def shows_the_toy(state: State) -> bool:
    """Tell whether the learner's numbers are on screen. The real model has no use for them."""
    return not {*shown(state)} <= {"real", "experiments", "share", *EVERY_CHAPTER}


def shown(state: State) -> tuple[str, ...]:
    """List the panels on screen, in the page's order."""
    names = {*asked_for(state), state.side, "experiments" * state.quizzing}
    if state.step:
        names = (names | {"walk"}) - {"experiments"}
    if state.upto < Stage.COUNTS and not names.isdisjoint(SPOILERS):
        names -= {*SPOILERS}
        names |= {"moe"} if names.isdisjoint(DIAGRAMS) else set()
    if state.quizzing and state.work.own.opened.questions and names & {"train", "real"}:
        names = (names | {"moe"}) - {"train", "real"}  # a file's questions are about its numbers
    if state.step == Stage.SLOT and not names.isdisjoint(DIAGRAMS):
        names = (names | {"overview"}) - {*DIAGRAMS}
    return tuple(name for name in PANELS if name in names)
