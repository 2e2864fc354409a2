"""Scenes as SVG."""

from collections.abc import Iterable
from functools import lru_cache

from ..model.names import DENSE, MOE, Node, Part
from .markup import Element, h, to_html
from .scene import BASELINE_DROP, Box, Curve, Edge, Layer, Path, Point, Scene, Shape, Stage, Text
from .theme import FONTS, declarations, style_of

RECENT_LAYERS = 128
# By identity: views hand back the same layer while it is unchanged, and hashing one is slow.
_recent: dict[int, tuple[Layer, Element]] = {}


def to_svg(scene: Scene, step: Stage | None = None, **attributes: str | None) -> Element:
    """Draw for the page, whose style sheet has the theme. `step` dims the other layers."""
    groups = [_recent_group(layer) for layer in scene.layers]
    if step:
        groups = [_at_step(*each, step) for each in zip(scene.layers, groups, strict=True)]
    return h("svg", *groups, viewBox=f"0 0 {scene.width:g} {scene.height:g}", **attributes)


def to_spare_svg(scene: Scene, cls: str) -> Element:
    """Draw a second copy for the page, without the hooks that must occur only once."""
    elements = [_without_hooks(_element(shape), shape) for shape in scene.shapes()]
    return h("svg", *elements, viewBox=f"0 0 {scene.width:g} {scene.height:g}", cls=cls)


def to_svg_file(scene: Scene, title: str) -> str:
    """Write a file with its styles spelled out, since slide programs read little CSS."""
    sheet = Layer((Box("sheet", 0, 0, scene.width, scene.height),))
    groups = [_group(layer, _styled(layer)) for layer in (sheet, *scene.layers)]
    drawing = h(
        "svg",
        h("title", title),
        *groups,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {scene.width:g} {scene.height:g}",
        width=f"{scene.width:.0f}",
        height=f"{scene.height:.0f}",
        font_family=FONTS,
    )
    return to_html(drawing)


def _group(layer: Layer, elements: Iterable[Element]) -> Element:
    attributes = {}
    if layer.offset != (0, 0):
        attributes["transform"] = "translate({:g} {:g})".format(*layer.offset)
    return Element("g", attributes, tuple(elements))


def _at_step(layer: Layer, group: Element, step: Stage) -> Element:
    if not layer.stages:
        return group
    cls = "subject" if step in layer.stages else "dimmed"
    return Element("g", {"class": cls} | group.attributes, group.content)


def _recent_group(layer: Layer) -> Element:
    entry = _recent.pop(id(layer), None) or (layer, _group(layer, map(_element, layer.shapes)))
    _recent[id(layer)] = entry
    if len(_recent) > RECENT_LAYERS:
        del _recent[next(iter(_recent))]
    return entry[1]


def _styled(layer: Layer) -> tuple[Element, ...]:
    pairs = ((_element(shape), declarations(style_of(shape.role))) for shape in layer.shapes)
    return tuple(each._replace(attributes=style | each.attributes) for each, style in pairs)


def _without_hooks(element: Element, shape: Shape) -> Element:
    kept = {key: value for key, value in element.attributes.items() if not key.startswith("data-")}
    return element._replace(attributes=kept | {"class": shape.role})


def _is_public(part: Part) -> bool:
    """Whether course pages are promised this readout, as `[data-value]`."""
    return isinstance(part, Node) and (
        part.owner is None or (part.kind == "y" and part.owner in (DENSE, MOE))
    )


# Most shapes outlive an edit. Handing back the same element also lets the patcher skip it.
@lru_cache(maxsize=2048, typed=True)
def _element(shape: Shape) -> Element:
    if isinstance(shape, Text):
        role, at, text, anchor, size, readout = shape
        return Element("text", _text_attributes(role, at, anchor, size, readout), text)
    drawn = {"class": shape.role}
    if isinstance(shape, Box):
        _, x, y, width, height, radius, part = shape
        drawn |= {"x": f"{x:.1f}", "y": f"{y:.1f}", "rx": f"{radius:g}"}
        drawn |= {"width": f"{width:.1f}", "height": f"{height:.1f}"}
        return Element("rect", drawn | {"data-part": part.name} if part else drawn)
    drawn["d"] = _outline(shape)
    if shape.width is not None:
        drawn["stroke-width"] = f"{shape.width:g}"
    if isinstance(shape, Edge) and shape.part:
        drawn |= {"class": f"weight {shape.role}", "data-part": shape.part.name}
        drawn["data-evaluated"] = "true" if shape.evaluated else "false"
    return Element("path", drawn)


@lru_cache(maxsize=1024)
def _text_attributes(
    role: str, at: Point, anchor: str, size: float, readout: Part | None
) -> dict[str, str]:
    drawn = {"class": role, "x": f"{at[0]:.1f}", "y": f"{at[1] + BASELINE_DROP * size:.1f}"}
    drawn |= {"text-anchor": anchor, "font-size": f"{size:g}"}
    if readout:
        drawn["data-value" if _is_public(readout) else "data-node"] = readout.name
    return drawn


def _outline(shape: Edge | Path | Curve) -> str:
    if isinstance(shape, Edge):
        return "M{:.1f} {:.1f} {:.1f} {:.1f}".format(*shape.start, *shape.end)
    if isinstance(shape, Curve):
        return "M{}C{} {} {}".format(*[f"{x:.1f} {y:.1f}" for x, y in shape.points])
    return "".join(
        ["M" + " ".join([f"{x:.1f} {y:.1f}" for x, y in each]) for each in shape.strokes]
    )
