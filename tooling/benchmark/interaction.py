"""The cost of an edit, a drag, a step and a keystroke, and whether memory stays flat."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import quote

from playwright.sync_api import Browser, Page, Playwright

from moe_explainer import load
from moe_explainer.formats.links import Link, write_link
from moe_explainer.site.assemble import Site, as_folder, as_single_file

from ..chromium import launch_options
from ..host import Host, serving
from ..scenarios import largest_scenario

CHANGES = 240
DRIVE = Path(__file__).with_name("drive.js").read_text("utf-8")
FULL_CONTEXT = (  # with the three letters that are typed after it
    "The ship had been three days out of port when the wind fell, and the men, who had nothing "
    "else to do, sat about the deck and talked of the great white whale, of the price of oil, and "
    "of the government of the United States, until the captain came up and"
)


class Case(NamedTuple):
    name: str
    kind: str  # of change, in drive.js
    selector: str
    link: str = ""
    first: str = ""  # a control to click beforehand
    height: int = 700  # of the window


def _link(record: dict[str, Any]) -> str:
    return str(write_link(Link(load(record))))


LARGEST = _link(largest_scenario(seed=5))
BIASED = _link(largest_scenario(seed=5) | {"gate": "sigmoid", "bias": [0.2, -0.1, 0, 0.1] * 2})
REAL = f"text={quote(FULL_CONTEXT)}"
SIZED = (
    Case("edit x", "type", "[name=x-1]"),
    Case("edit x, rerouting each time", "reroute", "[name=x-1]"),
    Case("edit the router", "reroute", "[name=router-1-1]"),
    Case("drag a number of x", "scrub", "[name=x-1]"),
    Case("drag x on the map", "circle", "#handle", "chapter=routing"),
    Case("drag an arrow", "circle", "#arrow-1", "chapter=routing"),
    Case("slide the capacity", "slide", "[name=capacity]", "chapter=capacity"),
    Case("step through the walk", "page", "[name=walk-next]", "step=1"),
    Case("watch training", "watch", "[name=train]", "chapter=training"),
)
SINGLE = (
    Case("example, with its notes in view: edit x", "type", "[name=x-1]", height=1400),
    Case("8 experts, top-8: edit x", "type", "[name=x-1]", "experts=8&top_k=8"),
    Case("largest, with a bias: drag an arrow", "circle", "#arrow-1", f"chapter=routing&{BIASED}"),
    Case("real model: a key on a full context", "write", "[name=text]", REAL),
    Case("real model: the same, one expert off", "write", "[name=text]", REAL, "[name=switch]"),
    Case("the same, typing at the text's start", "insert", "[name=text]", REAL, "[name=switch]"),
)
CASES = (
    *(case._replace(name=f"example: {case.name}") for case in SIZED),
    *(case._replace(name=f"largest: {case.name}", link=f"{case.link}&{LARGEST}") for case in SIZED),
    *SINGLE,
)


def measure(playwright: Playwright) -> Iterator[tuple[str, ...]]:
    """Time each kind of change, and then the first of them in the single file."""
    with (
        playwright.chromium.launch(**launch_options()) as browser,
        serving(Host(as_folder(Site()))) as host,
        TemporaryDirectory() as scratch,
    ):
        yield from (timed(browser, host.url, case) for case in CASES)
        single = Path(scratch, "moe.html")
        single.write_bytes(as_single_file(Site()))
        yield timed(browser, single.as_uri(), SIZED[0]._replace(name="single file: edit x"))


def timed(browser: Browser, url: str, case: Case) -> tuple[str, ...]:
    with _ready(browser, f"{url}#{case.link}", case.height) as page:
        if case.first:
            page.click(case.first)
        if case.kind in ("scrub", "circle"):
            page.hover(case.selector)
            page.mouse.down()
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable")
        result = page.evaluate(DRIVE, [case.kind, case.selector, CHANGES])
        metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    each, rate = metrics["TaskDuration"] * 1e3 / CHANGES, CHANGES / result["seconds"]
    return case.name, f"{each:.1f} ms", f"{rate:.0f}", f"{result['onTime'] / CHANGES:.0%}"


def memory(playwright: Playwright) -> Iterator[tuple[str, ...]]:
    """Measure the heaps after a thousand edits, and after five thousand more."""
    with (
        playwright.chromium.launch(**launch_options()) as browser,
        serving(Host(as_folder(Site()))) as host,
    ):
        page, done = _ready(browser, host.url), 0
        for edits in (1_000, 6_000):
            page.evaluate(DRIVE, ["reroute", "[name=x-1]", edits - done])
            done, session = edits, page.context.new_cdp_session(page)
            session.send("Performance.enable")
            session.send("HeapProfiler.collectGarbage")
            metrics = {
                m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]
            }
            heap = page.evaluate("async () => (await startingPyodide)._module.HEAP8.length")
            sizes = (f"{size / 1e6:.1f} MB" for size in (metrics["JSHeapUsedSize"], heap))
            yield f"{edits:,}", f"{metrics['Nodes']:.0f}", *sizes


def _ready(browser: Browser, url: str, height: int = 700) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": height})
    page.goto(url)
    page.wait_for_selector("[data-state=ready]")
    page.wait_for_timeout(1000)
    return page
