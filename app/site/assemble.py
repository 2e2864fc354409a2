"""index.html with the page drawn into it, and the files that go with it."""

import gzip
import hashlib
import json
import re
import tomllib
from base64 import b64encode
from html import escape
from typing import Any, NamedTuple

from . import content, template
from .boot import boot_script
from .checkout import check_pins
from .content import EXAMPLE, Scenario
from .sources import ASSETS, web_text
from .trim import Runtime, gzipped, trimmed_runtime

WASM = "pyodide.asm.wasm"
STATUS = (
    '<p id="status" role="status">A still picture until Python starts, which needs scripts.</p>'
)
COLOPHON = (
    '<footer id="colophon">Runs in your browser on PyScript, Pyodide and NumPy: '
    '<a id="licences" href="{}">licences</a></footer>'
)
# One line, which no minifier can un-indent. `sitecustomize` is inside/bundles.py.
PYTHON = (
    '<script type="py">import gc, js, sitecustomize; await js.installingPackages; '
    'sitecustomize.add("packages"); {}; gc.freeze(); gc.enable()</script>'
)


class Site(NamedTuple):
    scenario: Scenario = EXAMPLE
    show: tuple[str, ...] = ()  # defaults for ?show= and ?theme=, for frames that have no URL
    theme: str | None = None


def as_folder(site: Site) -> dict[str, bytes]:
    """Every file by its path. Only index.html can change without its name changing."""
    runtime, assets = _runtime_and_model(), {}
    entries: dict[str, dict[str, Any]] = {}
    for name, packed in runtime.gzipped.items():
        # The browser reads these itself. The rest stay gzipped, as many hosts compress nothing.
        is_plain = name.endswith((".js", ".txt"))
        body = gzip.decompress(packed) if is_plain else packed
        assets[url := _asset_url(name if is_plain else f"{name}.bin", body)] = body
        entries[name] = {"url": url, "size": len(body)}
    wasm = gzip.decompress(runtime.gzipped[WASM])  # for the hosts that do compress it
    assets[url := _asset_url(WASM, wasm)] = wasm
    entries[WASM]["plain"] = {"url": url, "size": len(wasm)}
    boot = boot_script().encode()
    assets[url := _asset_url("boot.js", boot)] = boot
    html = _html(site, runtime, entries, f'<script src="{url}" defer></script>')
    return {**assets, "index.html": html.encode()}


def as_single_file(site: Site) -> bytes:
    """The page with every file inside it."""
    runtime = _runtime_and_model()
    entries = {name: {"size": len(packed)} for name, packed in runtime.gzipped.items()}
    holders = "".join(
        f'<script type="text/plain" id="file-{name}">{b64encode(packed).decode()}</script>\n'
        for name, packed in runtime.gzipped.items()
    )
    return _html(site, runtime, entries, f'{holders}<i id="end-of-files" hidden></i>').encode()


def _runtime_and_model() -> Runtime:
    check_pins()
    runtime = trimmed_runtime()
    model = {name: gzipped(body) for name, body in content.model_files().items()}
    return runtime._replace(gzipped=runtime.gzipped | model)


def _asset_url(name: str, body: bytes) -> str:
    if re.match(r"(core|error)-", name):
        return f"{ASSETS}/{name}"  # PyScript's chunks import each other by their own hashed names
    stem, _, suffix = name.replace(".pack", "").rpartition(".")
    return f"{ASSETS}/{stem}-{hashlib.sha256(body).hexdigest()[:12]}.{suffix}"


def _root_data(site: Site) -> dict[str, str]:
    start = content.start_file(site.scenario)
    options = {"show": " ".join(site.show), "theme": site.theme, "start": start}
    return {"built": ""} | {key: text for key, text in options.items() if text}


def _html(site: Site, runtime: Runtime, files: dict[str, dict[str, Any]], ending: str) -> str:
    html, data = web_text("index.html"), _root_data(site)
    config = {"plugins": tomllib.loads(web_text("pyscript.toml"))["plugins"]}
    manifest = {"files": files, "root": data, "pyscript": config, "pyodide": runtime.options}
    boot = f"{template.json_script('manifest', manifest)}<script>{boot_script()}</script>"
    parts = {
        "<html>": template.with_data(template.find(html, "<html>")[0], data),
        "the style sheet": f"<style>{content.style_sheet()}</style>",
        "#status": STATUS,
        "#names": template.json_script("names", content.NAMES),
        # Inline and before the page, so that no edit is missed and no wrong chapter is painted.
        "the boot script": boot,
        "#page": content.page_html(site.scenario, site.show),
        "#colophon": COLOPHON.format(files["licences.txt"].get("url", "#")),
        # PyScript would otherwise fetch its plugins for MicroPython too.
        "#pyscript": f"<mpy-config hidden>{json.dumps(config)}</mpy-config>",
        "the Python script": PYTHON.format(template.find(html, "the Python script")[1]) + ending,
    }
    if title := site.scenario.title:
        parts["<title>"] = f"<title>{escape(title)}</title>"
    return template.replace(html, parts)
