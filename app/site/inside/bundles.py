"""Importing from bundles of bytecode. A built page's Python runs this as its `sitecustomize`.

Pyodide's file system is JavaScript, and searching it for 300 modules takes a tenth of the start.
"""

import gc
import marshal
import sys
from _frozen_importlib import ModuleSpec  # since importlib itself is in a bundle
from types import ModuleType

# Imported at every start, slow to run, and needed only to report an exception.
DEFERRED = {"_colorize"}
_modules: dict[str, tuple[str, bytes]] = {}  # each one's path and code, by its name


def add(bundle: str) -> None:
    """Make the modules of a bundle that has arrived importable."""
    with open(f"/lib/{bundle}.bundle", "rb") as file:  # noqa: PTH123  (pathlib is in the bundle)
        _modules.update(marshal.loads(file.read()))


class Importer:
    """The finder and the loader of bundled modules."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in _modules:
            return None
        path, _code = _modules[name]
        spec = ModuleSpec(name, self, origin=path)  # type: ignore[arg-type]
        spec.has_location = True
        if path.endswith("/__init__.py"):
            spec.submodule_search_locations = [path.removesuffix("/__init__.py")]
        return spec

    def create_module(self, _spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in DEFERRED:
            _run_when_used(module)
        else:
            _run(module)


def _run(module: ModuleType) -> None:
    _path, code = _modules[module.__name__]
    exec(marshal.loads(code), vars(module))


def _run_when_used(module: ModuleType) -> None:
    def attribute(name: str) -> object:
        del vars(module)["__getattr__"]
        _run(module)
        return getattr(module, name)

    vars(module)["__getattr__"] = attribute


if __name__ == "sitecustomize":
    gc.disable()  # until the page is ready: what is imported stays, so collecting would be waste
    sys.meta_path.insert(0, Importer())
    add("python")
