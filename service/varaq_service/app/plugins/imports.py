"""Imports someone's own code, named as a module or as a file."""

import hashlib
import importlib
import importlib.util
import sys
import traceback
from contextlib import redirect_stdout, suppress
from pathlib import Path
from types import ModuleType


class CannotImport(Exception):
    """The text says why, and begins with a space or a line break so as to follow a colon."""


def import_place(place: str) -> ModuleType:
    """`place` is `FILE.py`, or a module that is installed or in the current folder."""
    if place.endswith(".py") and not Path(place).is_file():
        raise CannotImport(" there is no such file")
    try:
        with redirect_stdout(sys.stderr):
            if place.endswith(".py"):
                return _import_file(Path(place).resolve())
            _search_also(Path.cwd())
            return importlib.import_module(place)
    except (Exception, SystemExit) as error:
        raise CannotImport(f"\n{trace(error)}") from None


def _import_file(path: Path) -> ModuleType:
    """With its neighbours importable, and by the same name in every process, as pickle needs."""
    _search_also(path.parent)
    if _is_found_by_name(path):
        return importlib.import_module(path.stem)
    name = f"{path.stem.replace('.', '_')}_{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec is not None
        assert spec.loader is not None
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


def _is_found_by_name(path: Path) -> bool:
    with suppress(ValueError):  # as for `__main__`, which may have no spec
        spec = None if "." in path.stem else importlib.util.find_spec(path.stem)
        return bool(spec and spec.origin and Path(spec.origin).resolve() == path)
    return False


def _search_also(folder: Path) -> None:
    """Last, so that a file there cannot stand in for a library."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    importlib.invalidate_caches()


def trace(error: BaseException, *callers: str) -> str:
    """The traceback of the author's own code, without the frames of the files that called it."""
    found = traceback.TracebackException.from_exception(error)
    ours = (__file__, str(Path(importlib.__file__).parent), "<frozen importlib", *callers)
    found.stack[:] = [frame for frame in found.stack if not frame.filename.startswith(ours)]
    return "".join(found.format()).rstrip()
