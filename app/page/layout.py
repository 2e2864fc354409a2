"""The whole page as one element tree, and the regions of it that the browser redraws."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..view.captions import EDGE_LEGEND
from ..view.markup import Element, h
from . import controls, frame
from .chapters import BELOW, CHAPTERS, SIDE, STAGE, inputs_hold_fields, shown
from .navigation import open_chapter
from .panel import Fixed, Render, panel
from .state import State
from .visibility import no_script_fallback
from .widgets import key

if TYPE_CHECKING:
    from ..model.reading import Checkpoint

FRAME: dict[str, Render] = {
    "chapters": frame.chapter_links,
    "tools": frame.tools,
    "invitations": frame.invitations,
    "copy": frame.copy_banner,
    "notice": frame.notice,
    "announcement": frame.announcement,
}


def live_regions(
    state: State, names: Sequence[str] | None = None
) -> Iterator[tuple[str, Sequence[Element]]]:
    """Render each region on screen, with its id. Hidden panels cost an edit nothing."""
    for name, render in FRAME.items():
        yield name, render(state) or ()
    if inputs_hold_fields(state) and "moe" not in shown(state):
        yield "moe-region-1", ()  # it may have been pre-rendered with the fields
    for name in shown(state) if names is None else names:
        for number, region in enumerate(panel(name).regions, 1):
            if not isinstance(region, Fixed) and (children := region(state)) is not None:
                yield f"{name}-region-{number}", children


def page(state: State, checkpoint: "Checkpoint | None" = None) -> Element:
    """Render every chapter, so that all can be read before Python starts."""
    if checkpoint:
        from .panels.real import Real

        state = state.keeping(Real(checkpoint))
    state = controls.tick(state, 0)  # which holds back what a lecturer's first question asks

    def region(name: str, **attributes: str) -> Element:
        return h("div", *FRAME[name](state) or (), id=name, **attributes)

    def panels(*names: str) -> list[Element]:
        return [_panel(state, name) for name in names]

    lesson = h(
        "div",
        h("div", *_per_chapter("h2", "sentence"), region("invitations"), id="lede"),
        h(
            "div",
            *panels("inputs"),
            *_per_chapter("p", "hint"),
            region("copy", role="status"),
            id="strip",
        ),
        h("h2", "Figure", cls="spoken"),
        h("div", *panels(*STAGE), id="stage"),
        h("footer", _legend(), *_onward_links(), id="onward"),
        *panels(*BELOW),
        id="lesson",
    )
    return h(
        "div",
        no_script_fallback(),
        h("header", *panels("title"), region("chapters"), region("tools"), id="bar"),
        region("notice", role="alert"),
        h("main", lesson, h("div", *panels(*SIDE), id="side"), tabindex=-1),
        region("announcement", role="status", cls="spoken"),
        id="page",
    )


def _panel(state: State, name: str) -> Element:
    """A panel is pre-rendered as its first chapter would open it."""
    home = next((key for key, chapter in CHAPTERS.items() if name in chapter.panels), state.chapter)
    state = state if state.show else open_chapter(state, home)
    regions = []
    for number, region in enumerate(panel(name).regions, 1):
        children = (region.render() if isinstance(region, Fixed) else region(state)) or ()
        if name in SIDE and name not in state.show:
            # Chrome's autofill would spend the start on a hundred fields that nobody can see.
            children = [h("template", *children)]
        regions.append(h("div", *children, id=f"{name}-region-{number}", cls="region"))
    tag = "article" if name == "article" else "section"
    return h(tag, *regions, id=name, data_panel=name, tabindex=-1 if name in SIDE else None)


def _per_chapter(tag: str, field: str) -> list[Element]:
    return [
        h(tag, getattr(each, field), data_for=name, cls=field) for name, each in CHAPTERS.items()
    ]


def _onward_links() -> list[Element]:
    return [
        h("a", f"Next: {CHAPTERS[after].trailer} →", href=f"#chapter={after}", data_for=name)
        for name, after in zip(CHAPTERS, list(CHAPTERS)[1:], strict=False)
    ]


def _legend() -> Element:
    return h(
        "div",
        h("p", "Point at a number or a line to see its arithmetic."),
        h(
            "p",
            h("span", "One line is one weight:"),
            *(key(*entry) for entry in EDGE_LEGEND.items()),
        ),
        id="legend",
    )
