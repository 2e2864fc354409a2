"""The sentence's tokens flowing into the experts' slots."""

from math import ceil
from typing import NamedTuple

from ..model.loads import Choice, Loads, Queue
from ..model.scenario import Scenario
from . import wording
from .scene import SMALL_TEXT, Box, Curve, Layer, Path, Point, Scene, Shape, Spot, Text
from .text_fit import clipped_to, text_width
from .theme import hue

CHIP_HEIGHT, CHIP_PITCH, LEAST_CHIP, PADDING = 32, 36, 42, 8
TOKEN_HEIGHT, FLOW_HEIGHT, CAPTION = 34, 140, 42
LONGEST_TALLY = "12 asked, 96 slots"
TOKEN_COLUMN, FLOW_WIDTH = 62, 56  # on a narrow screen, where tokens flow from left to right


class Bay(NamedTuple):
    """One expert with its slots, and its dropped tokens below."""

    layers: tuple[Layer, ...]  # one kind of shape to each, so that a redraw only adds or removes
    box: Box
    chips: list[Box]  # in the order of the queue
    bottom: float


def token_spot(index: int) -> str:
    return f"follow-{index + 1}"


def slots_scene(scenario: Scenario, loads: Loads, width: float = 1270) -> Scene:
    """Draw tokens above experts or, where that would be cramped, beside them."""
    count, tokens = len(loads.queues), len(scenario.tokens)
    # An expert is asked once at most by each token, so more slots than that would only stand empty.
    longest = max(len(queue.served) + len(queue.dropped) for queue in loads.queues)
    slots = min(loads.slots or longest, tokens)
    sideways = width < max(56 * tokens, 118 * count)
    bays: list[Bay] = []
    for index, queue in enumerate(loads.queues):
        if sideways:
            left: float = TOKEN_COLUMN + FLOW_WIDTH
            area = Box("", left, bays[-1].bottom + 8 if bays else 1, width - left - 1, 0)
        else:
            pitch = min(width / count, 330)
            left = (width - count * pitch) / 2 + index * pitch + 5
            area = Box("", left, TOKEN_HEIGHT + FLOW_HEIGHT, pitch - 10, 0)
        columns = _columns(area, slots, longest)
        bays.append(_bay(scenario, index, queue, area, slots, columns, loads.slots))

    height = max(bay.bottom for bay in bays) + 2
    if sideways:
        height = max(height, tokens * (TOKEN_HEIGHT + 4))
    else:
        # With room for the rows of any capacity, the figure keeps its height through a slide.
        box = bays[0].box
        rows = max(sum(_rows(box, each, longest)) for each in range(1, tokens + 1))
        height = box.y + box.height + (rows - _rows(box, slots, longest)[0]) * CHIP_PITCH + 8
    pills = _pills(tokens, width, height, sideways)
    shapes: list[Shape] = []
    for index, (token, pill) in enumerate(zip(scenario.tokens, pills, strict=True)):
        role, tone = ("result", "inverse") if index == scenario.followed else ("plain", "value")
        text = clipped_to(token.text, pill.width - 8, 14)
        shapes += pill._replace(role=role), Text(tone, pill.centre, text, size=14)
    flows = _flows(scenario, loads, pills, bays, sideways)
    spots = tuple(Spot(token_spot(index), pill) for index, pill in enumerate(pills))
    layers = *flows, *(layer for bay in bays for layer in bay.layers), Layer(tuple(shapes))
    return Scene(width, height, layers, spots)


def _pills(count: int, width: float, height: float, sideways: bool) -> list[Box]:
    if sideways:
        tops = ((at + 0.5) * height / count - TOKEN_HEIGHT / 2 for at in range(count))
        return [Box("", 1, top, TOKEN_COLUMN, TOKEN_HEIGHT, 16) for top in tops]
    pitch = min(width / count, 132)
    size = min(pitch - 6, 84)
    lefts = (width / 2 + (at - (count - 1) / 2) * pitch - size / 2 for at in range(count))
    return [Box("", left, 1, size, TOKEN_HEIGHT, 16) for left in lefts]


def _room(area: Box) -> float:
    return area.width - 2 * PADDING + 3


def _columns(area: Box, slots: int, longest: int) -> int:
    """Enough for the slots and for the longest queue's drops, if that many fit."""
    return max(1, min(int(_room(area) // LEAST_CHIP), max(slots, longest - slots, 3)))


def _rows(area: Box, slots: int, longest: int) -> tuple[int, int]:
    """Count the rows of slots, and those of the longest queue's drops."""
    columns = _columns(area, slots, longest)
    return ceil(slots / columns), ceil(max(0, longest - slots) / columns)


def _bay(
    scenario: Scenario,
    index: int,
    queue: Queue,
    area: Box,
    slots: int,
    columns: int,
    limit: int | None,
) -> Bay:
    own, room = hue(index), _room(area)
    pitch = min(room / columns, 84)

    def chip(role: str, place: int, top: float) -> Box:
        x, y = area.x + PADDING + place % columns * pitch, top + place // columns * CHIP_PITCH
        return Box(role, x, y, pitch - 3, CHIP_HEIGHT, 7)

    def word(box: Box, choice: Choice) -> Text:
        text = clipped_to(scenario.tokens[choice.token].text, box.width - 2, SMALL_TEXT)
        tone = "inverse" if box.role.startswith("solid") else "value"
        return Text(tone, box.centre, text, size=SMALL_TEXT)

    asked = len(queue.served) + len(queue.dropped)
    used = f"{asked} asked, {wording.counted(limit, 'slot')}" if limit else f"{asked} asked"
    one_line = text_width(LONGEST_TALLY if limit else "12 asked", SMALL_TEXT) + 68 < room
    height = PADDING + ceil(slots / columns) * CHIP_PITCH + CAPTION - 17 * one_line
    box = Box(f"running {own}", area.x, area.y, area.width, height, 12)
    left, foot = box.x + PADDING, box.y + height - 15
    frame = (
        box,
        Text(f"accent {own}", (left, foot - 17 * (not one_line)), wording.expert(index), "start"),
        Text("label", (box.x + box.width - PADDING, foot), used, "end", SMALL_TEXT)
        if one_line
        else Text(
            "label", (left, foot), clipped_to(used, room + 8, SMALL_TEXT), "start", SMALL_TEXT
        ),
    )
    roles = [f"{'unit' if choice.rank else 'solid'} {own}" for choice in queue.served]
    roles += ["zeroed"] * (slots - len(roles)) if limit else []
    chips = [chip(role, place, box.y + PADDING) for place, role in enumerate(roles)]
    lost = [chip(f"vacant {own}", place, box.y + height + 6) for place in range(len(queue.dropped))]
    kept, struck = tuple(map(word, chips, queue.served)), tuple(map(word, lost, queue.dropped))
    strikes = Path("wire", tuple(map(_strike, struck)))
    layers = frame, (*chips, *lost), kept + struck, (strikes,)
    bottom = lost[-1].y + CHIP_HEIGHT if lost else box.y + height
    return Bay(tuple(map(Layer, layers)), box, chips[: len(queue.served)], bottom)


def _strike(word: Text) -> tuple[Point, Point]:
    (x, y), half = word.at, text_width(word.text, SMALL_TEXT) / 2
    return (x - half, y + 1), (x + half, y + 1)


def _flows(
    scenario: Scenario, loads: Loads, pills: list[Box], bays: list[Bay], sideways: bool
) -> tuple[Layer, ...]:
    """A band for each choice, as wide as its gate. Followed and dropped ones go on top."""
    curves = {role: [list[Shape]() for _ in bays] for role in ("band", "lost", "own-band")}
    top_k = scenario.moe.top_k
    for index, (queue, bay) in enumerate(zip(loads.queues, bays, strict=True)):
        line_up, box = (*queue.served, *queue.dropped), bay.box
        for place, choice in enumerate(line_up):
            pill, along = pills[choice.token], (place + 0.5) / len(line_up)
            fan = (choice.rank + 0.5) / top_k - 0.5
            if sideways:
                start = pill.x + pill.width - 4, pill.centre[1] + 18 * fan
                end = box.x, box.y + 8 + along * (box.height - 16)
            else:
                start = pill.centre[0] + 36 * fan, pill.y + pill.height - 2
                end = _door(bay, place, len(line_up)), box.y
            dropped = place >= len(queue.served)
            role, width = ("lost", 1.25) if dropped else ("band", round(1.5 + 6 * choice.gate, 1))
            role = "own-band" if role == "band" and choice.token == scenario.followed else role
            curve = Curve(f"{role} {hue(index)}", _s_curve(start, end, sideways), width)
            curves[role][index].append(curve)
        curves["lost"][index].reverse()  # so that one slot less only adds a curve at the end
    return tuple(Layer(tuple(each)) for by_expert in curves.values() for each in by_expert)


def _door(bay: Bay, place: int, asked: int) -> float:
    """Over the token's own slot if all slots are on one line, else spread along the box."""
    if not bay.chips or bay.chips[0].y != bay.chips[-1].y:
        return bay.box.x + 10 + (place + 0.5) / asked * (bay.box.width - 20)
    if place < len(bay.chips):
        return bay.chips[place].centre[0]
    return bay.box.x + bay.box.width - 10 - 4 * (asked - place - 1)


def _s_curve(start: Point, end: Point, sideways: bool) -> tuple[Point, Point, Point, Point]:
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    if sideways:
        return start, (x, start[1]), (x, end[1]), end
    return start, (start[0], y), (end[0], y), end
