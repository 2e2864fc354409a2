"""The live page in a notebook's cell, with no file and no server."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape

from .formats.values import as_whole_number
from .loading import Source, load
from .model.errors import InputError

HEIGHTS = range(100, 5001)


@dataclass(frozen=True)
class Frame:
    """An `<iframe>` that holds the whole page. A notebook displays it."""

    html: str = field(repr=False)  # or the notebook would store it twice

    def _repr_html_(self) -> str:
        return self.html


def embed(
    source: Source = None,
    show: str | Sequence[str] = (),
    theme: str | None = None,
    height: int = 720,
) -> Frame:
    """Show the live page in a cell. `show` and `theme` are as for `build`, and `height` is in px.

    The frame holds Python and NumPy, so each one adds about 10 MB to a saved notebook.
    """
    from .page.chapters import panels_named
    from .site.assemble import Site, as_single_file

    panels = panels_named(show if isinstance(show, str) else " ".join(show))
    if theme not in (None, "light", "dark"):
        raise InputError('theme must be "light", "dark" or None.')
    style = f"width:100%;height:{as_whole_number(height, 'height', HEIGHTS)}px;border:0"
    document = escape(as_single_file(Site(load(source), panels, theme)).decode())
    attributes = f'title="Mixture of Experts" style="{style}" allow="clipboard-write"'
    return Frame(f'<iframe {attributes} srcdoc="{document}"></iframe>')
