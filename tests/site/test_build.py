import gzip
import json
import marshal
import re
import sys
import tomllib
from dataclasses import replace
from importlib import import_module
from io import BytesIO

import pytest

from moe_explainer import load
from moe_explainer.site import assemble, checkout
from moe_explainer.site.assemble import Site, as_folder, as_single_file
from moe_explainer.site.errors import BuildError
from moe_explainer.site.inside import bundles
from moe_explainer.site.output import write_folder, write_single_file
from moe_explainer.site.runtime import PYODIDE, PYSCRIPT, fetched
from moe_explainer.site.sources import PACKAGE, SHOWN_SOURCES, browser_files, web_text
from moe_explainer.site.trim import trimmed_runtime


@pytest.fixture(scope="module")
def files():
    return as_folder(Site())


def packed_paths(runtime):
    """The paths of the packs' files, and of the modules in their bundles."""
    paths = []
    for name in ("python.pack", "packages.pack"):
        pack = BytesIO(gzip.decompress(runtime.gzipped[name]))
        for path, size in json.loads(pack.readline()):
            content = pack.read(size)
            if path.endswith(".bundle"):
                paths += [f"{source}c" for source, _code in marshal.loads(content).values()]
            else:
                paths.append(path)
    return paths


def contents(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_the_size_budgets(files):
    assert len(gzip.compress(files["index.html"], 6)) <= 60_000
    assert len(as_single_file(Site())) <= 10_000_000


def test_the_browser_gets_all_the_page_and_no_desktop_code():
    paths = packed_paths(trimmed_runtime())
    ours = {path.partition("moe_explainer/")[2] for path in paths if "moe_explainer/" in path}
    modules = {path.partition(".")[0] for path in ours}
    assert modules == {name.partition(".")[0] for name in ["__init__.py", *browser_files()]}
    assert [path for path in ours if path.endswith(".py")] == list(SHOWN_SOURCES)
    assert not re.search("matplotlib|numpy/random|_umath_linalg", " ".join(paths))


def test_a_bundle_imports_packages_and_runs_a_deferred_module_at_first_use(monkeypatch):
    def compiled(source):
        return marshal.dumps(compile(source, "", "exec"))

    modules = {
        "crate": ("/lib/crate/__init__.py", compiled("runs = []\nfrom . import slow")),
        "crate.slow": ("/lib/crate/slow.py", compiled("from . import runs\nruns.append(1)\nn = 7")),
    }
    monkeypatch.setattr(bundles, "_modules", modules)
    monkeypatch.setattr(bundles, "DEFERRED", {"crate.slow"})
    monkeypatch.setattr(sys, "meta_path", [bundles.Importer(), *sys.meta_path])
    crate = import_module("crate")
    assert (crate.__file__, crate.runs) == ("/lib/crate/__init__.py", [])
    assert (crate.slow.n, crate.slow.n, crate.runs) == (7, 7, [1])
    assert not hasattr(crate.slow, "other")


def test_the_site_carries_the_licences(files):
    (notices,) = (content.decode() for name, content in files.items() if "licences" in name)
    for holder in (
        *("Apache License", "Mozilla Public", "PYTHON SOFTWARE", "NumPy Developers"),
        *("Emscripten authors", "Rich Felker", "Stefan Krah", "Jean-loup Gailly", "HACL*"),
    ):
        assert holder in notices
    (source_map,) = fetched(PYSCRIPT).glob("package/dist/core-*.js.map")
    sources = " ".join(json.loads(source_map.read_bytes())["sources"])
    bundled = set(re.findall(r"node_modules/((?:@[\w-]+/)?[\w-]+)/", sources))
    assert "polyscript" in bundled
    assert [name for name in bundled if f"\n{name}" not in notices] == []


def test_pyodide_has_its_guard_against_the_crash_on_ios():
    for name in ("pyodide.js", "pyodide.asm.js"):
        assert b"iPad|iPhone|iPod" in gzip.decompress(trimmed_runtime().gzipped[name])


def test_the_style_sheet_arrives_as_written(files):
    assert web_text("static/style.css") in files["index.html"].decode()


def test_a_built_page_names_no_cdn(files):
    assert b"jsdelivr" not in files["index.html"].lower()


def test_a_title_stays_text():
    scenario = replace(load(), title="Week <3> & </title>")
    html = as_folder(Site(scenario))["index.html"].decode()
    assert "<title>Week &lt;3&gt; &amp; &lt;/title&gt;</title>" in html


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("index.html", 'id="page"', 'id="main"', "#page"),
        ("index.html", "<h1>", "<div></div><h1>", "#page"),
        ("index.html", "; session", "\nsession", "the Python script"),
        ("index.html", PYSCRIPT.version, "0.1.0", "must take PyScript from"),
        ("pyscript.toml", PYODIDE.version, "0.1.0", "`interpreter`"),
        ("pyscript.toml", '"numpy"', '"numpy", "scipy"', "`packages`"),
    ],
)
def test_an_unexpected_page_fails_the_build(monkeypatch, name, old, new, message):
    def edited(asked):
        return web_text(asked).replace(old, new) if asked == name else web_text(asked)

    for module in (assemble, checkout):
        monkeypatch.setattr(module, "web_text", edited)
    with pytest.raises(BuildError, match=message):
        as_folder(Site())


def test_a_wheel_gets_every_package():
    folders = {path.parent.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py")}
    packages = {".".join(["moe_explainer", *folder.parts]) for folder in folders}
    listed = tomllib.loads(web_text("pyproject.toml"))["tool"]["setuptools"]["packages"]
    assert set(listed) == {*packages, "moe_explainer.web"}


@pytest.mark.parametrize("name", ["index.html", "pyscript.toml"])
def test_the_generated_lists_are_true(name):
    assert web_text(name) == checkout.current_files()[name], "run `make files`"


def test_every_asset_has_a_hash_in_its_name(files):
    assert [name for name in files if not re.search(r"-\w{8,}\.\w+$", name)] == ["index.html"]


def test_a_rebuild_removes_only_what_it_made(tmp_path, files):
    old_name = next(name for name in files if "boot-" in name)
    new = {name.replace(old_name, "assets/boot-0.js"): content for name, content in files.items()}
    write_folder(tmp_path, files)
    (tmp_path / "assets/mine.txt").write_text("mine")
    write_folder(tmp_path, new)
    assert contents(tmp_path).keys() == {*new, "assets/mine.txt"}


@pytest.mark.parametrize("built_first", [False, True], ids=["foreign", "edited"])
def test_a_page_that_is_not_ours_is_left_alone(tmp_path, files, built_first):
    if built_first:
        write_folder(tmp_path, files)
    with (tmp_path / "index.html").open("a") as page:
        page.write("<p>mine</p>")
    before = contents(tmp_path)
    with pytest.raises(BuildError, match=r"index\.html exists"):
        write_folder(tmp_path, files)
    with pytest.raises(BuildError, match=r"index\.html exists"):
        write_single_file(tmp_path / "index.html", b"page")
    assert contents(tmp_path) == before


def test_markup_in_a_token_stays_text_in_the_built_page():
    scenario = load({"tokens": [{"text": '</script><img src=x>"\\1</body>', "x": [1, 2]}]})
    html = as_folder(Site(scenario))["index.html"].decode()
    assert "<img" not in html and html.count("</body>") == 1


@pytest.mark.extended
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def later():\n    import scipy", "No module named 'scipy'"),
        ("1 / 0", r"(?s)page/late\.py.*ZeroDivisionError"),
        ("import numpy\ngetattr(numpy, 'pad')([1], 1)", "left out numpy.lib._arraypad_impl"),
    ],
)
def test_a_fault_in_the_app_fails_the_build_with_its_cause(source, message):
    with pytest.raises(BuildError, match=message) as raised:
        trimmed_runtime({"page/late.py": source})
    assert "Node" not in str(raised.value)


@pytest.mark.extended
def test_what_the_source_names_is_not_left_out():
    source = """
import html, inspect
import numpy as np
from pathlib import Path
from ..model import moe

html.unescape("&eacute;"), np.pad([1], 1), inspect.getsource(moe)
Path(__file__).with_name("late.txt").read_text()

def never_called():
    import colorsys, zipfile
    np.linalg.det([[2.0]])
"""
    runtime = trimmed_runtime({"page/late.py": source, "page/late.txt": "words"})
    paths = " ".join(packed_paths(runtime))
    for name in ("_umath_linalg", "colorsys", "zipfile/_path", "page/late.txt"):
        assert name in paths
