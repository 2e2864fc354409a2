"""The program's one mutable reference, and the clock that draws it."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from pyscript import window
from pyscript.ffi import create_proxy

from ..page import controls, fields, frame
from ..page.chapters import NOTES, shown
from ..page.state import State
from . import effects, faults
from .address import Address
from .patch import JS
from .screen import Screen, measure

Arguments = ParamSpec("Arguments")
SETTLE_MS = 400


class Session:
    def __init__(self, state: State) -> None:
        self.state, self.address, self.is_drawing = state, Address(), False
        self._screen = Screen()
        self._drawn: State | None = None
        self._settled = state
        self._awaited: tuple[object, ...] = ()
        self._on_frame, self._on_settle = self.proxy(self._frame), self.proxy(self._settle)
        self._frame_wanted = self._dom_is_ahead = False
        self._notes_in_view = True
        self._waiting: tuple[str, ...] = ()  # the panels that do not yet show the drawn state
        self._settle_timer, self._last_frame = 0, 0.0

    def proxy(self, callback: Callable[..., object]) -> JS:
        """Let JavaScript call this, and report any exception on the page."""
        return create_proxy(faults.reporting(callback, self._screen.forget))

    def do(
        self,
        action: Callable[Concatenate[State, Arguments], State],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Apply an action now and draw it on the next frame, so a burst is drawn only once."""
        if self._dom_is_ahead:
            self.draw()  # else undoing the user's change would look like no change to patch
        self._become(action(self.state, *args, **kwargs))

    def echo(
        self,
        action: Callable[Concatenate[State, Arguments], State],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Apply a change that the user has already made to a control."""
        self._become(action(self.state, *args, **kwargs))
        self._dom_is_ahead = self._drawn is not None

    def remeasure(self, *_: object) -> None:
        if (sizes := measure(self.state.sizes or {})) != self.state.sizes:
            self._become(self.state._replace(sizes=sizes))

    def watch_notes(self, changes: JS, _observer: JS) -> None:
        self._notes_in_view = changes[-1].isIntersecting

    def draw(self, notes_can_wait: bool = False) -> None:
        """Notes that are out of view can wait for the first frame that has nothing else to show."""
        self._dom_is_ahead = False
        if self._awaited != (awaited := _awaited(self.state)):  # first, as drawing may fail
            self._awaited = awaited
            window.clearTimeout(self._settle_timer)
            self._settle_timer = window.setTimeout(self._on_settle, SETTLE_MS)
        waiting, self._waiting, self.is_drawing = self._waiting, (), True
        try:
            if self.state is not self._drawn:
                self._draw_change(notes_can_wait)
            elif waiting:
                self._screen.draw(self.state, waiting)
        finally:
            self.is_drawing = False

    def _draw_change(self, notes_can_wait: bool) -> None:
        if moved := self._screen.arrange(self.state):
            self.remeasure()
        panels = shown(drawn := self.state)
        waiting = (NOTES,) if notes_can_wait and NOTES in panels and not moved else ()
        self._screen.draw(drawn, [name for name in panels if name not in waiting])
        if moved:  # a diagram's least width is known only once it is drawn
            self.remeasure()
            if self.state is not drawn:
                self._screen.draw(self.state, panels)
        self._drawn, self._waiting = self.state, waiting
        faults.clear()
        if waiting:
            self.want_frame()

    def flush(self) -> None:
        """Draw, then carry out effects. Browsers allow some only during the click that asks."""
        asked, self.state = self.state.effects, self.state._replace(effects=())
        self.draw()
        for effect in asked:
            effects.carry_out(self, effect)

    def _become(self, state: State) -> None:
        self.state = state
        if self._drawn is None or self.is_drawing:
            return
        if state.effects:
            self.flush()
        if state is not self._drawn:
            self.want_frame()

    def want_frame(self) -> None:
        if not self._frame_wanted:
            self._frame_wanted = True
            window.requestAnimationFrame(self._on_frame)

    def _frame(self, time: float) -> None:
        """Browsers send no frames to a hidden page, so training rests there."""
        self._frame_wanted = False
        seconds, self._last_frame = (time - self._last_frame) / 1000, time
        if (ticked := controls.tick(self.state, seconds)) is not self.state:
            self._become(ticked)  # which asks for another frame
        self.draw(notes_can_wait=not self._notes_in_view)

    def _settle(self) -> None:
        """What should follow a pause, not every keystroke: the address and the announcement."""
        self.address.follow(self.state)
        self.do(fields.flag_empty)
        if self.state.scenario != self._settled.scenario:
            self.do(frame.announce)
        self._settled = self.state


def _awaited(state: State) -> tuple[object, ...]:
    """What must stop changing before the page counts as settled."""
    return state.work, state.step, state.text, state.drafts, state.notice
