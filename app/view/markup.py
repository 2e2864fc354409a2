"""Immutable element trees. Every text and attribute is escaped on its way out."""

import re
from functools import cache, lru_cache
from html import escape
from typing import NamedTuple, TypeAlias

VOID_TAGS = frozenset({"input"})
LONGEST_UNBROKEN = 30  # characters of maths that fit on a phone's line
_NUMBER = r"−?\d+(?:\.\d+)?(?:e−?\d+)?"
_VALUE = rf"(?:\[{_NUMBER}(?:, {_NUMBER})*\]|{_NUMBER})"
_MATHS = re.compile(
    r"(?=[`xygF=≈\[−\d])"  # only for speed: most letters can start no match
    rf"(`[^`]+`|(?:\b(?:[xyg]|FFN)[₀-₉]?(?:\(x\))? )?[=≈] {_VALUE}(?: × {_VALUE})?"
    rf"|(?:{_NUMBER} × )?\[{_NUMBER}(?:, {_NUMBER})*\])"
)


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    content: "str | Markup | tuple[Element, ...]" = ""


class Markup(NamedTuple):
    """Running text with elements in it, already escaped.

    It is replaced whole when it changes, since a browser's translator rearranges it at will.
    """

    html: str


Child: TypeAlias = Element | str | None


def h(tag: str, *children: Child, **attributes: str | float | bool | None) -> Element:
    """Make an element, leaving out None and False. `cls` is `class`, and `_` is a hyphen."""
    named = {
        _attribute_name(name): "" if value is True else str(value)
        for name, value in attributes.items()
        if value is not None and value is not False
    }
    if len(children) == 1 and isinstance(children[0], str):
        return Element(tag, named, children[0])
    elements = tuple([child for child in children if isinstance(child, Element)])
    if len(elements) < len(children) and any(isinstance(child, str) for child in children):
        return Element(tag, named, Markup("".join([to_html(each) for each in children if each])))
    return Element(tag, named, elements)


@lru_cache(maxsize=128)
def prose(text: str, tag: str = "p", cls: str | None = None, formulas: bool = False) -> Element:
    """Set a sentence so that its numbers are neither translated nor broken across lines.

    With `formulas`, which is only for our own text, so is whatever stands between backticks.
    """
    pieces = _MATHS.split(escape(text, quote=False))
    for at in range(1, len(pieces), 2):
        piece = pieces[at].strip("`") if formulas else pieces[at]
        pieces[at] = f'<span class="{_maths_class(piece)}" translate="no">{piece}</span>'
    return Element(tag, {"class": cls} if cls else {}, Markup("".join(pieces)))


def equation(text: str) -> Element:
    """Set a line that is all maths. No translator rearranges it, so its pieces can be patched."""
    spans = [
        Element("span", {"class": _maths_class(piece)} if at % 2 else {}, piece)
        for at, piece in enumerate(_MATHS.split(text))
    ]
    return Element("p", {"class": "sum", "translate": "no"}, tuple(spans))


def to_html(element: Element | str) -> str:
    if isinstance(element, str):
        return escape(element, quote=False)
    tag, attributes, _ = element
    opening = "".join([f' {key}="{escape(value)}"' for key, value in attributes.items()])
    if tag in VOID_TAGS:
        return f"<{tag}{opening}>"
    spare = "\n" if tag == "textarea" else ""  # the parser drops a text area's first line break
    return f"<{tag}{opening}>{spare}{inner_html(element)}</{tag}>"


def inner_html(element: Element) -> str:
    content = element.content
    if isinstance(content, Markup):
        return content.html
    return to_html(content) if isinstance(content, str) else "".join(map(to_html, content))


def _maths_class(piece: str) -> str:
    return "maths" if len(piece) <= LONGEST_UNBROKEN else "long-maths"


@cache
def _attribute_name(keyword: str) -> str:
    return "class" if keyword == "cls" else keyword.rstrip("_").replace("_", "-")
