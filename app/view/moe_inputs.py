"""The top of the MoE's diagram: fields for the router, any bias, and x."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..formats.numbers import write_number
from ..model.moe import MoE
from ..model.names import BIAS, ROUTER, Cell, X
from ..model.scenario import Scenario
from .moe_plan import GUTTER, X_LEVEL
from .pieces import X_FIELD, Typed, field_width, x_fields, x_texts
from .scene import SMALL_TEXT, TEXT_SIZE, Box, Layer, Point, Shape, Spot, Text
from .theme import hue

ROW_HEIGHT, NUMBER_LINE, LEAST_FIELD, GAP = 25, 14, 37, 3
USUAL_BOTTOM = 2 * ROW_HEIGHT + NUMBER_LINE


class Inputs(NamedTuple):
    layers: tuple[Layer, ...]
    spots: tuple[Spot, ...]
    x: Point
    drop: float  # how much lower than usual the rest must begin


class Block(NamedTuple):
    labels: Layer
    spots: tuple[Spot, ...]
    right: float
    bottom: float


def moe_inputs(scenario: Scenario, width: float, centre: float, typed: Typed) -> Inputs:
    """Put x beside the router if there is room, and else under it."""
    retyped = [each for each in typed.items() if each[0].startswith((ROUTER.name, BIAS.name))]
    block = _block(scenario.moe, tuple(retyped), width)
    x_written = x_texts(scenario, X, typed)
    before, after = (field_width(text, X_FIELD, 15) for text in x_written)
    beside = max(centre, block.right + max(before, X_FIELD + 14) + 34)
    if beside + max(after, X_FIELD + 14) + 8 <= width:
        # Near a wide router, x stands lower, so that its edges pass under the fields.
        level = X_LEVEL + block.bottom - USUAL_BOTTOM + 20 * (beside - block.right < 150)
        at, drop = (beside, level), max(block.bottom - USUAL_BOTTOM, level - X_LEVEL - 8)
    else:
        at, drop = (width / 2, block.bottom + 6 + X_LEVEL), block.bottom - 10
    x, spots = x_fields(X, x_written, at)
    return Inputs((block.labels, x), (*spots, *block.spots), at, drop)


def _columns(moe: MoE, typed: Typed) -> Iterator[list[tuple[str, str]]]:
    """For each expert, its fields' names and texts."""
    for at, weights in enumerate(moe.router.T.tolist()):
        values = {Cell(ROUTER, (down, at)).name: weight for down, weight in enumerate(weights)}
        if moe.bias is not None:
            values[Cell(BIAS, (at,)).name] = moe.bias[at]
        yield [(name, typed.get(name) or write_number(value)) for name, value in values.items()]


@lru_cache(maxsize=8)
def _block(moe: MoE, typed: tuple[tuple[str, str], ...], width: float) -> Block:
    """The columns run on to further lines if long numbers or a narrow screen need it."""
    columns = list(_columns(moe, dict(typed)))
    rows, start = len(columns[0]), GUTTER - 14
    shapes: list[Shape] = [
        Text("label", (0, NUMBER_LINE + ROW_HEIGHT), "router", "start", SMALL_TEXT)
    ]
    if rows > 2:
        shapes.append(Text("label", (0, USUAL_BOTTOM + 15), "bias", "start", SMALL_TEXT))
    pitch, x, top, right = NUMBER_LINE + rows * ROW_HEIGHT + 3 * (rows > 2), float(start), 0, 0.0
    spots: list[tuple[tuple[int, int], Spot]] = []
    for index, column in enumerate(columns):
        size = max([field_width(text, LEAST_FIELD, TEXT_SIZE) for _, text in column])
        if x > start and x + size > width:
            x, top = start, top + pitch + 4
        shapes.append(
            Text(f"accent {hue(index)}", (x + size / 2, top + 6), str(index + 1), size=SMALL_TEXT)
        )
        for down, (name, text) in enumerate(column):
            y = top + NUMBER_LINE + down * ROW_HEIGHT + 3 * (down == 2)
            box = Box(f"node {hue(index)}", x, y, size, ROW_HEIGHT - 1, 6)
            spots.append(((down, index), Spot(name, box, text.replace("-", "−"))))
        x, right = x + size + GAP, max(right, x + size)
    row_by_row = tuple(spot for _, spot in sorted(spots))  # the order that Tab follows
    return Block(Layer(tuple(shapes)), row_by_row, right, top + pitch)
