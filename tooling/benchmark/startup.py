"""Time and bytes until ready, against the stock page."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserContext, Error, Playwright

from moe_explainer.site.assemble import Site, as_folder, as_single_file
from moe_explainer.site.checkout import stock_runtime

from ..chromium import launch_options
from ..host import Host, serving

ATTEMPTS = 3
READING_MS = 5000  # Chromium caches compiled WebAssembly only after a few seconds on the page
SLOW_LINE = {
    "offline": False,
    "latency": 40,
    "downloadThroughput": 2.5e6,
    "uploadThroughput": 2.5e6,
}
STOPWATCH = """
window.readyAt = new Promise((resolve) => new MutationObserver(() => {
  if (document.documentElement.dataset.state === "ready") resolve(performance.now() / 1000);
}).observe(document, { subtree: true, attributeFilter: ["data-state"] }));
"""


def stock_page() -> dict[str, bytes]:
    """The baseline: the same runtime versions, self-hosted but otherwise as they come."""
    page = Path(__file__).with_name("stock").iterdir()
    return {**stock_runtime(), **{path.name: path.read_bytes() for path in page}}


def measure(playwright: Playwright, pairs: int) -> Iterator[tuple[str, ...]]:
    sites = {"ours": as_folder(Site()), "stock": stock_page()}
    files = {f"{site}/{name}": body for site in sites for name, body in sites[site].items()}
    with serving(Host(files, compress=True)) as host, TemporaryDirectory() as scratch:
        single = Path(scratch, "moe.html")
        single.write_bytes(as_single_file(Site()))
        urls = {site: f"{host.url}{site}/" for site in sites}
        sent = {}
        for site, url in urls.items():  # this also fills the host's gzip cache
            host.sent.clear()
            _visits(playwright, url, 1)
            sent[site] = dict(host.sent)

        fast = [[_visits(playwright, url, 2) for url in urls.values()] for _ in range(pairs)]
        for visit, name in enumerate(("cold", "warm")):
            yield _row(f"ready, {name}, loopback", [(a[visit], b[visit]) for a, b in fast])
        for name, ours, slow in (
            ("ready, cold, 20 Mbit/s + 40 ms", urls["ours"], True),
            ("ready, single file from disk", single.as_uri(), False),
        ):
            times = [
                (
                    _visits(playwright, ours, 1, slow)[0],
                    _visits(playwright, urls["stock"], 1, slow)[0],
                )
                for _ in range(pairs)
            ]
            yield _row(name, times)

        megabytes = [sum(sent[site].values()) / 1e6 for site in sites]
        ratio = f"{megabytes[1] / megabytes[0]:.2f}×"
        yield "bytes until ready, gzip", *(f"{size:.2f} MB" for size in megabytes), ratio
        yield (
            "bytes until readable, gzip",
            f"{sent['ours']['ours/index.html'] / 1e3:.1f} KB",
            "",
            "",
        )
        host.compress = False
        host.sent.clear()
        _visits(playwright, urls["ours"], 1)
        plain = sum(size for _name, size in host.sent) / 1e6
        yield "bytes until ready, host that compresses nothing", f"{plain:.2f} MB", "", ""
        yield "single file", f"{single.stat().st_size / 1e6:.2f} MB", "", ""


def _row(name: str, pairs: list[tuple[float, float]]) -> tuple[str, ...]:
    ratios = [stock / ours for ours, stock in pairs]
    seconds = (f"{median(times):.2f} s" for times in zip(*pairs, strict=True))
    return name, *seconds, f"{median(ratios):.2f}× ({min(ratios):.2f} to {max(ratios):.2f})"


def _visits(playwright: Playwright, url: str, count: int, slow: bool = False) -> list[float]:
    """Chromium's heap profiler sometimes crashes the stock page, which then gets another try."""
    for _ in range(ATTEMPTS - 1):
        try:
            return _visits_in_new_browser(playwright, url, count, slow)
        except Error as error:
            if not (url.endswith("/stock/") and "crash" in error.message):
                raise
    return _visits_in_new_browser(playwright, url, count, slow)


def _visits_in_new_browser(playwright: Playwright, url: str, count: int, slow: bool) -> list[float]:
    """With an empty profile on disk: the first visit is cold, the rest warm."""
    with (
        TemporaryDirectory() as profile,
        playwright.chromium.launch_persistent_context(profile, **launch_options()) as context,
    ):
        context.add_init_script(STOPWATCH)
        return [_visit(context, url, slow, stays=visit < count - 1) for visit in range(count)]


def _visit(context: BrowserContext, url: str, slow: bool, stays: bool) -> float:
    page = context.new_page()
    if slow:
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", SLOW_LINE)
    page.wait_for_timeout(1000)  # until the browser's own start-up has left the processor
    page.goto(url, wait_until="commit")
    seconds = float(page.evaluate("readyAt"))
    if stays:
        page.wait_for_timeout(READING_MS)
    page.close()
    return seconds
