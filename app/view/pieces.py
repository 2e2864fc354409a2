"""The pieces that both diagrams are made of: nodes, edges, a whole FFN, x and y."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple, TypeAlias

from ..formats.numbers import write_number
from ..model.functions import Array
from ..model.moe import FFN
from ..model.names import Cell, Matrix, Node, Owner
from ..model.scenario import Scenario
from ..model.trace import FFNTrace, Vector
from .numbers import fitted, number
from .scene import SMALL_TEXT, Box, Edge, Layer, Point, Shape, Spot, Stage, Text, centred
from .text_fit import text_width
from .theme import hue

NODE_HEIGHT, STAGGER = 20, 23
NODE_WIDTH, LEAST_UNIT, WIDEST_UNIT = 46, 35, 46  # a hidden unit has no minus sign to hold
X_FIELD, FIELD_HEIGHT, X_SPREAD = 52, 30, 28
Y_HEIGHT, Y_SIZE, Y_WIDTH = 34, 16, 72  # which holds −1.462, so that y keeps its size
LONGEST_FIELD = 24  # characters, which any float fits

Row: TypeAlias = tuple[Box, ...]
Typed: TypeAlias = Mapping[str, str]  # text being typed, by field


class FFNPlan(NamedTuple):
    x: Row
    hidden: Row
    y: Row


def row(at: Point, count: int, pitch: float, width: float, height: float = NODE_HEIGHT) -> Row:
    """Space equal boxes evenly around a point."""
    offsets = ((index - (count - 1) / 2) * pitch for index in range(count))
    return tuple(centred("", (at[0] + dx, at[1]), width, height, height / 2) for dx in offsets)


def unit_row(at: Point, count: int, room: float) -> Row:
    """Lay out hidden units, staggered over as many lines as their numbers need."""
    pitch = min(room / count, WIDEST_UNIT + 6)
    if pitch >= LEAST_UNIT + 2:
        return row(at, count, pitch, min(pitch - 2, WIDEST_UNIT))
    width = LEAST_UNIT + 3
    pitch = (room - width) / (count - 1)
    lines = ceil((width + 1) / pitch)
    return tuple(
        box._replace(y=box.y + (index % lines - (lines - 1) / 2) * STAGGER)
        for index, box in enumerate(row(at, count, pitch, width))
    )


def nodes(
    roles: tuple[str, ...], boxes: Row, first: Node, values: Sequence[float] | None
) -> list[Shape]:
    """Draw a row of numbers in their boxes, or question marks if they are not worked out yet."""
    outlines, places = _empty_nodes(roles, boxes, first)
    if values is None:
        return [*outlines, *[Text("unknown", at, "?", readout=part) for _, at, _, part in places]]
    return [
        *outlines,
        *[
            Text(tone, at, fitted(value, room, SMALL_TEXT), "middle", SMALL_TEXT, part)
            for value, (tone, at, room, part) in zip(values, places, strict=True)
        ],
    ]


@lru_cache(maxsize=256)
def _empty_nodes(
    roles: tuple[str, ...], boxes: Row, first: Node
) -> tuple[list[Box], list[tuple[str, Point, float, Node]]]:
    outlines, places = [], []
    for at, (role, box) in enumerate(zip(roles, boxes, strict=True)):
        part = first._replace(at=at)
        tone = {"solid": "inverse", "zeroed": "label"}.get(role.partition(" ")[0], "value")
        outlines.append(box._replace(role=role, part=part))
        places.append((tone, box.centre, box.width - 2, part))
    return outlines, places


def hidden_nodes(owner: Owner, boxes: Row, run: FFNTrace | None) -> list[Shape]:
    if run is None:
        return nodes((f"node {hue(owner)}",) * len(boxes), boxes, Node("hidden", owner, 0), None)
    lively = f"unit {hue(owner)}"
    roles = tuple([lively if value else "zeroed" for value in run.hidden])
    return nodes(roles, boxes, Node("hidden", owner, 0), run.hidden)


def edge_width(weight: float) -> float:
    """Give a weight its thickness: nearly linear when small, and bounded for a million."""
    return round(0.5 + 4.2 * abs(weight) / (abs(weight) + 3), 2) if weight else 1.6


def edges(
    name: Matrix, weights: Array, rows: Row, columns: Row, roles: Sequence[str], evaluated: bool
) -> list[Edge]:
    """Draw one edge per weight. `roles` has one for each column, with {} for the weight's sign."""
    found = []
    for down, (above, values) in enumerate(zip(rows, weights.tolist(), strict=True)):
        start = above.centre[0], above.y + above.height
        for across, (below, weight) in enumerate(zip(columns, values, strict=True)):
            sign = "positive" if weight > 0 else "negative" if weight < 0 else "zero"
            end, cell = (below.centre[0], below.y), Cell(name, (down, across))
            role = roles[across].format(sign)
            found.append(Edge(role, start, end, edge_width(weight), cell, evaluated))
    return found


@lru_cache(maxsize=64)
def ffn_edges(
    owner: Owner, ffn: FFN, plan: FFNPlan, evaluated: bool, pale: bool, stages: tuple[Stage, ...]
) -> Layer:
    roles = ["idle-{}" if pale else f"{{}} {hue(owner)}"] * max(ffn.width, len(plan.y))
    up = edges(Matrix("up", owner), ffn.up, plan.x, plan.hidden, roles, evaluated)
    down = edges(Matrix("down", owner), ffn.down, plan.hidden, plan.y, roles, evaluated)
    return Layer((*up, *down), stages)


@lru_cache(maxsize=256)
def field_width(text: str, least: float, size: float) -> float:
    """Make a field wide enough for all its text, growing in steps so that it seldom moves."""
    needed = text_width(text[:LONGEST_FIELD], size) + 8
    return least + 14 * max(0, ceil((needed - least) / 14))


def x_texts(scenario: Scenario, matrix: Matrix, typed: Typed) -> list[str]:
    return [
        typed.get(Cell(matrix, (at,)).name) or write_number(value)
        for at, value in enumerate(scenario.token.x)
    ]


def x_room(scenario: Scenario, matrix: Matrix, typed: Typed) -> float:
    """Find the width that holds x's fields and its label, with x in the middle."""
    return (
        2 * max([field_width(text, X_FIELD, 15) for text in x_texts(scenario, matrix, typed)]) + 52
    )


def x_fields(matrix: Matrix, texts: Sequence[str], at: Point) -> tuple[Layer, list[Spot]]:
    """Draw x as two fields that grow outwards from `at`."""
    (centre, middle), top = at, at[1] - FIELD_HEIGHT / 2
    left, right = (field_width(text, X_FIELD, 15) for text in texts)
    spots = [
        Spot(Cell(matrix, (index,)).name, Box("plain", x, top, width, FIELD_HEIGHT, 15), shown)
        for index, (x, width) in enumerate([(centre - 2 - left, left), (centre + 2, right)])
        for shown in [texts[index].replace("-", "−")]
    ]
    capsule = Box("track", centre - left - 6, top - 4, left + right + 12, FIELD_HEIGHT + 8, 19)
    return Layer((capsule, Text("heading", (capsule.x - 12, middle), "x", size=Y_SIZE))), spots


def y_pill(owner: Owner, y: Vector | None, at: Point) -> list[Shape]:
    """Draw the output, with each feature growing outwards from `at`."""
    texts = [number(value) for value in y] if y else ["?", "?"]
    left, right = (field_width(text, Y_WIDTH, Y_SIZE + 1) for text in texts)
    (centre, middle), top = at, at[1] - Y_HEIGHT / 2
    shapes: list[Shape] = [
        Box("result" if y else "plain", centre - left - 4, top, left + right + 8, Y_HEIGHT, 17),
        Text("heading", (centre - left - 17, middle), "y", size=Y_SIZE),
    ]
    for index, (x, width) in enumerate([(centre - left, left), (centre, right)]):
        box = Box("blank", x, top, width, Y_HEIGHT, 17, Node("y", owner, index))
        role = "inverse" if y else "unknown"
        shapes += box, Text(role, box.centre, texts[index], "middle", Y_SIZE, box.part)
    return shapes
