"""Undo takes back exactly the last thing, even if that was only text that we refused."""

from .chapters import shows_the_toy
from .history import History
from .state import Notice, State


def undo(state: State) -> State:
    """Take back refused text along with the typing that led up to it, or else the last change."""
    if not can_undo(state):
        return state
    waiting = [
        field
        for field, draft in state.drafts.items()
        if not draft.applied and draft.over is state.work
    ]
    if waiting and waiting[-1] != state.history.gesture:
        drafts = {field: draft for field, draft in state.drafts.items() if field != waiting[-1]}
        return state._replace(drafts=drafts)
    return _at(state, state.history.undo())


def redo(state: State) -> State:
    return _at(state, state.history.redo()) if can_redo(state) else state


def can_undo(state: State) -> bool:
    is_refused = any(not each.applied for each in state.drafts.values())
    return (bool(state.history.past) or is_refused) and shows_the_toy(state)


def can_redo(state: State) -> bool:
    if not state.history.future:
        return False
    # Undo may itself have hidden the toy, by taking back the file whose questions showed it.
    return shows_the_toy(state) or shows_the_toy(_at(state, state.history.redo()))


def _at(state: State, history: History) -> State:
    """Text that was refused before the undone change is still there afterwards."""
    drafts = {
        field: draft
        for field, draft in state.drafts.items()
        if not draft.applied and draft.over is history.present
    }
    return state._replace(history=history, drafts=drafts, notice=Notice())
