"""Drawing a state: patching the regions on screen, and measuring the room that they have."""

from collections.abc import Mapping, Sequence

from pyscript import document, window
from pyscript.ffi import to_js

from ..page import controls
from ..page.chapters import shown
from ..page.drawing import PIXELS_PER_REM
from ..page.layout import live_regions
from ..page.state import STAGE_HEIGHT, State
from ..view.markup import Element
from .patch import JS, Mount

EMBED_WIDTH = "60.5rem"  # of the stage, in a frame 1,000 px wide


class Screen:
    def __init__(self) -> None:
        self._mounts: dict[str, Mount] = {}
        self._flags: dict[str, str | None] = {}

    def arrange(self, state: State) -> bool:
        """Set the flags on <html> that the style sheet reads. Tell whether the layout changed."""
        flags = {
            "data-chapter": state.chapter,
            "data-panels": " ".join(shown(state)),
            "data-step": state.step.name.lower() if state.step else None,
            "data-stale": "" if controls.is_stale(state) else None,
            "data-copy": "" if state.work.copy else None,
        }
        moved = flags["data-panels"] != self._flags.get("data-panels")
        for name, value in flags.items():
            if name not in self._flags or value != self._flags[name]:
                root = document.documentElement
                root.removeAttribute(name) if value is None else root.setAttribute(name, value)
        self._flags = flags
        return moved

    def draw(self, state: State, panels: Sequence[str]) -> None:
        """Patch the frame and these panels. The first time replaces what was pre-rendered."""
        regions = list(live_regions(state, panels))  # all first, so that no fault draws half a page
        focused = document.activeElement
        for name, children in regions:
            element = Element("div", {}, tuple(children))
            if name in self._mounts:
                self._mounts[name].show(element)
            else:
                self._mounts[name] = Mount.filling(document.getElementById(name), element)
        if focused and not focused.isConnected:
            _refocus(focused)

    def forget(self) -> None:
        """Draw everything afresh next time."""
        self._mounts.clear()
        self._flags.clear()


def measure(known: Mapping[str, float]) -> dict[str, float]:
    """Measure the drawings on screen, in the scenes' pixels, which grow with the page's font."""
    root = document.documentElement
    scale = float(window.getComputedStyle(root).fontSize.removesuffix("px")) / PIXELS_PER_REM
    sizes = dict(known)
    for element in document.querySelectorAll("[data-measure]"):
        if width := element.clientWidth:
            sizes[element.dataset.measure] = int(width / scale)
    if "share" in (root.getAttribute("data-panels") or ""):  # only the embed code needs it
        sizes[STAGE_HEIGHT] = int(_stage_height_in_an_embed() / scale)
    return sizes


def _stage_height_in_an_embed() -> float:
    """Here the cards wrap differently, on a phone or beside the Share panel."""
    stage = document.getElementById("stage")
    stage.style.width = EMBED_WIDTH
    height = float(stage.clientHeight)
    stage.style.width = ""
    return height


def focus(selector: str) -> JS:
    """Focus without scrolling, which in an embed would move the host page."""
    for element in document.querySelectorAll(selector):
        if element.getClientRects().length:
            element.focus(to_js({"preventScroll": True}))
            return element
    return None


def _refocus(old: JS) -> None:
    """Hand the focus, and the caret, to the control that has taken this one's place."""
    is_text = old.matches("input[type=text], textarea")
    names = ["id", "name", "href", "data-diagram", *["value"] * (not is_text)]
    selector = "".join(
        f'[{name}="{window.CSS.escape(value)}"]'
        for name in names
        if (value := old.getAttribute(name))
    )
    new = focus(selector or "main") or focus("main")
    if is_text and new.matches("input[type=text], textarea"):
        new.setSelectionRange(old.selectionStart, old.selectionEnd)
