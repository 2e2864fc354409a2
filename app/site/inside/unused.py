"""Modules that NumPy, Pyodide and the standard library import, but that the page never uses.

Each is replaced by a stand-in, unless our source names it or something that it provides.
"""

import sys
from collections.abc import Set
from pathlib import Path
from types import ModuleType

STAND_IN = Path(__file__).with_name("left_out.py")
UNUSED = {
    "numpy._core._add_newdocs",
    "numpy._core._add_newdocs_scalars",
    "numpy._core.memmap",
    "numpy._core.records",
    "numpy.lib._arraypad_impl",
    "numpy.lib._arraysetops_impl",
    "numpy.lib._arrayterator_impl",
    "numpy.lib._format_impl",
    "numpy.lib._function_base_impl",
    "numpy.lib._histograms_impl",
    "numpy.lib._index_tricks_impl",
    "numpy.lib._nanfunctions_impl",
    "numpy.lib._npyio_impl",
    "numpy.lib._polynomial_impl",
    "numpy.lib._scimath_impl",
    "numpy.lib._type_check_impl",
    "numpy.lib._utils_impl",
    "numpy.linalg",
    "numpy.matrixlib.defmatrix",
    "asyncio.base_subprocess",
    "asyncio.graph",
    "asyncio.runners",
    "asyncio.selector_events",
    "asyncio.sslproto",
    "asyncio.streams",
    "asyncio.subprocess",
    "bz2",
    "compression.zstd",
    "ctypes",
    "html.entities",
    "ipaddress",
    "lzma",
    "pickle",
    "platform",
    "selectors",
    "signal",
    "socket",
    "ssl",
    "subprocess",
    "tempfile",
    "zipfile",
}
# Uses that a module's own names do not reveal.
ALSO_NEEDED_BY = {
    "html.entities": {"html.unescape"},
    "numpy.lib._scimath_impl": {"numpy.emath"},
}


def is_unused(module: ModuleType, named: Set[str]) -> bool:
    """Whether a stand-in will do, given the dotted names in our source."""
    name = module.__name__
    if name not in UNUSED:
        return False
    package = name.partition(".")[0]
    offered = vars(sys.modules[package])
    provided = {
        f"{package}.{public}"
        for public in getattr(module, "__all__", ())
        if offered.get(public) is getattr(module, public)
    }
    return named.isdisjoint({name, *provided, *ALSO_NEEDED_BY.get(name, ())})


def stand_in_source(module: ModuleType) -> bytes:
    """A module with the same public names, which raise an error when called."""
    return (
        f"from {STAND_IN.stem} import attributes_of\n"
        f"__all__ = {getattr(module, '__all__', [])!r}\n"
        "__getattr__ = attributes_of(__name__)\n"
    ).encode()
