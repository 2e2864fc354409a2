"""Taking the page over: from a build's pre-rendered one, or from the checkout's empty one."""

from collections.abc import Callable
from functools import partial

from pyscript import document, window

from ..model.example import EXAMPLE
from ..page import walking
from ..page.chapters import CHAPTERS, NOTES, PANELS, asked_for
from ..page.controls import tick
from ..page.navigation import open_chapter
from ..page.state import Place, State, initial
from . import controls, keyboard
from .patch import JS
from .pointer import Pointer
from .session import Session

# These are also given the events that the boot script saved while Python was loading.
CONTROL_LISTENERS: dict[str, Callable[[Session, JS, str], None]] = {
    "input": controls.on_input,
    "change": controls.on_change,
    "paste": controls.on_paste,
    "click": controls.on_click,
    "focusin": controls.on_focusin,
    "focusout": controls.on_focusout,
    "keydown": keyboard.on_keydown,
}


def start() -> Session:
    """Draw the page as its address and the learner's early edits have it, and begin to listen."""
    root = document.documentElement
    state = _first_state(root)
    if not root.hasAttribute("data-built"):
        _render_page(state)
    session = Session(state._replace(sizes={}))
    if window.location.hash:
        from ..page.sharing import open_link

        session.do(open_link, window.location.hash)
    session.do(walking.on_arrival)
    _replay_early_events(session)
    session.do(tick, 0)
    session.flush()
    session.want_frame()
    _listen(session)
    root.dataset.state = "ready"
    return session


def _first_state(root: JS) -> State:
    scenario = EXAMPLE
    if baked := root.getAttribute("data-start"):
        from ..formats.files import read_file

        scenario = read_file(baked.encode())
    show = tuple(name for name in (root.getAttribute("data-show") or "").split() if name in PANELS)
    confined = root.hasAttribute("data-framed") or window.origin == "null"
    place = Place(window.location.href.partition("#")[0], confined)
    return initial(scenario, show)._replace(place=place)


def _render_page(state: State) -> None:
    from ..page.layout import page
    from ..page.visibility import page_css
    from ..view.markup import to_html

    style = document.createElement("style")
    style.textContent = page_css()
    document.head.prepend(style)
    document.getElementById("page").outerHTML = to_html(page(state))


def _replay_early_events(session: Session) -> None:
    """Go through what the learner did while waiting, so that it ends as on a ready page."""
    chapter, notice, pasted = session.state.chapter, session.state.notice, False
    for early in getattr(window, "earlyEvents", ()):
        event = early.event
        if pasted and event.type == "input":
            pasted = False  # the browser went on to put the whole paste in one field
            continue
        session.do(_with_panel_open, controls.panel_of(event.target))
        before = session.state
        CONTROL_LISTENERS[event.type](session, event, early.value or "")
        pasted = event.type == "paste" and session.state is not before
    session.do(open_chapter, chapter)
    if notice.text:
        session.do(State._replace, notice=notice)


def _with_panel_open(state: State, panel: str) -> State:
    homes = [name for name, chapter in CHAPTERS.items() if panel in chapter.panels]
    return state if panel in asked_for(state) or not homes else open_chapter(state, homes[0])


def _listen(session: Session) -> None:
    def on_control(listener: Callable[[Session, JS, str], None], event: JS) -> None:
        # Redrawing can take the focus away and give it back, which is not the learner's doing.
        if not session.is_drawing and hasattr(event.target, "closest"):
            listener(session, event, controls.value_of(event))

    pointer = Pointer(session)
    listeners: list[tuple[str, Callable[[JS], None]]] = [
        *((name, partial(on_control, each)) for name, each in CONTROL_LISTENERS.items()),
        ("click", pointer.on_click),
        ("pointerdown", pointer.on_pointerdown),
        ("pointermove", pointer.on_pointermove),
        ("pointerup", pointer.on_release),
        ("pointercancel", pointer.on_release),
        ("pointerout", pointer.on_pointerout),
        ("dragover", partial(controls.on_dragover, session)),
        ("drop", partial(controls.on_drop, session)),
        ("hashchange", partial(controls.on_hashchange, session)),
    ]
    for name, listener in listeners:
        window.addEventListener(name, session.proxy(listener), True)
    resizes = window.ResizeObserver.new(session.proxy(session.remeasure))
    for panel in document.querySelectorAll("#stage > *"):
        resizes.observe(panel)
    scrolls = window.IntersectionObserver.new(session.proxy(session.watch_notes))
    scrolls.observe(document.getElementById(NOTES))
