"""The modules that the rehearsal imported, as bytecode."""

import marshal
import os
import sys
from collections.abc import Iterable, Mapping
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any, TypeAlias

from .imports import names_in
from .unused import STAND_IN, is_unused, stand_in_source

Modules: TypeAlias = dict[str, tuple[str, bytes]]  # each one's path and content, by its name
BUNDLES = Path(__file__).with_name("bundles.py")
BEFORE_BUNDLES = "sitecustomize", "types"  # the importer, and what it imports
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # a .pyc header that no source can outdate
WITHOUT_REFERENCES = 2  # the version of marshal that writes equal values as equal bytes


def compiled_modules(sources: Mapping[str, str]) -> Modules:
    """Every module that is imported, with the path that it has in the trimmed runtime."""
    library, named = os.environ["PYTHONPATH"], names_in(sources)
    found = {
        name: (f"{library}/{name}.py", source.read_bytes())
        for name, source in ((STAND_IN.stem, STAND_IN), ("sitecustomize", BUNDLES))
    }
    for module in list(sys.modules.values()):
        spec: Any = getattr(module, "__spec__", None)
        if not getattr(spec, "has_location", False):
            continue
        path, content = spec.origin, spec.loader.get_data(spec.origin)
        if ".zip/" in path:
            path = f"{library}/{path.partition('.zip/')[2]}"
        found[spec.name] = path, stand_in_source(module) if is_unused(module, named) else content
    return {name: (path, _compiled(path, content)) for name, (path, content) in found.items()}


def as_files(modules: Modules, names: Iterable[str], bundle: str) -> list[tuple[str, bytes]]:
    """The named modules as one bundle, and beside it those that Python must find as files."""
    files, bundled = {}, {}
    for name in sorted(modules.keys() & set(names)):
        path, content = modules[name]
        if not path.endswith(".py"):
            files[path] = content
        elif name in BEFORE_BUNDLES or name.startswith("encodings"):
            files[f"{path}c"] = MAGIC_NUMBER + UNCHECKED + content
        else:
            bundled[name] = path, content
    return [*files.items(), (f"/lib/{bundle}.bundle", marshal.dumps(bundled, WITHOUT_REFERENCES))]


def _compiled(path: str, content: bytes) -> bytes:
    if not path.endswith(".py"):
        return content
    return marshal.dumps(compile(content, path, "exec", dont_inherit=True, optimize=2))
