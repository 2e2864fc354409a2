"""The dense FFN's diagram."""

from ...view import spoken, wording
from ...view.dense import LEAST_WIDTH
from ...view.markup import Element, equation, h
from ...view.scene import Stage
from ..diagrams import ACTIONS, diagram, header
from ..panel import Panel
from ..state import State
from ..widgets import note


def render(state: State) -> list[Element]:
    trace, known, title = state.trace, state.upto >= Stage.DENSE, wording.DENSE_TITLE
    count = trace.counts.dense
    return [
        header(title, count, (("slate", count.evaluated),), state.upto),
        diagram(state, "dense", title, LEAST_WIDTH),
        h(
            "footer",
            equation(wording.dense_sum(trace) if known else "y = ?"),
            note(f"FFN means feed-forward network. {wording.clipped(trace)}" if known else ""),
            cls="results",
        ),
        h("p", spoken.dense(trace, state.upto), cls="spoken"),
    ]


PANEL = Panel((render,), ACTIONS)
