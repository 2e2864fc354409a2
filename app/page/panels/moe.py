"""The Mixture of Experts' diagram."""

from ...view import spoken, wording
from ...view.markup import Element, equation, h
from ...view.moe_plan import gutter, least_width
from ...view.scene import Stage
from ...view.theme import hue
from ..diagrams import ACTIONS, diagram, header
from ..drawing import PIXELS_PER_REM
from ..panel import Panel
from ..pointing import scene_of
from ..state import State
from ..widgets import note


def render(state: State) -> list[Element]:
    trace, upto, title = state.trace, state.upto, wording.MOE_TITLE
    moe, counts = trace.scenario.moe, trace.counts
    always = "slate", counts.router.evaluated + counts.shared.evaluated
    experts = [(hue(index), moe.experts[index].weight_count) for index in trace.running]
    return [
        header(title, counts.moe, (always, *experts), upto),
        diagram(state, "moe", title, least_width(moe)),
        h(
            "footer",
            equation(wording.moe_sum(trace) if upto >= Stage.SUM else "y = ?"),
            note(wording.selection(trace) if upto >= Stage.SELECTION else ""),
            cls="results",
            style=f"padding-left:{gutter(moe, scene_of(state, 'moe').width) / PIXELS_PER_REM}rem",
        ),
        h("p", spoken.moe(trace, upto), cls="spoken"),
    ]


PANEL = Panel((render,), ACTIONS)
