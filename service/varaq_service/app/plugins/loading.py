"""Finds the plug-ins that are installed or named, and adds them to the registry."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import metadata

from varaq_service.app.plugins.imports import CannotImport, import_place
from varaq_service.app.plugins.vetting import Malformed, vet
from varaq_service.cards.words import quoted
from varaq_service.games import registry
from varaq_service.games.ruleset import AnyRuleset

ENTRY_POINT_GROUP = "varaq.games"

_named: list[str] = []
_origins: dict[AnyRuleset, str] = {}


class PluginError(Exception):
    """A plug-in cannot be used. The text names it, and says why."""


def load_plugins(sources: Sequence[str] = ()) -> None:
    """Load every installed plug-in, and those named as `MODULE:NAME` or `FILE.py:NAME`."""
    for entry in sorted(metadata.entry_points(group=ENTRY_POINT_GROUP), key=lambda e: e.value):
        package = f" of the package {entry.dist.name}" if entry.dist else ""
        _load(f"{entry.module}:{entry.attr or ''}", entry.value + package)
    for source in sources:
        load_plugin(source)


def load_plugin(source: str) -> AnyRuleset:
    ruleset = _load(source, source)
    if source not in _named:
        _named.append(source)
    return ruleset


def named_plugins() -> list[str]:
    """What a new process must give to `load_plugins`, to have the games that this one has."""
    return list(_named)


@contextmanager
def plugged_in(ruleset: AnyRuleset) -> Iterator[AnyRuleset]:
    """Has a ruleset for a while, in this process alone. One that is there already stays."""
    is_new = ruleset not in registry.every_ruleset()
    if is_new:
        _add(ruleset, getattr(ruleset, "name", repr(ruleset)))
    try:
        yield ruleset
    finally:
        if is_new:
            registry.remove_plugin(ruleset)
            del _origins[ruleset]


def _load(source: str, origin: str) -> AnyRuleset:
    place, _, name = source.rpartition(":")
    if not (place and name.isidentifier()):
        raise PluginError(f"{quoted(origin)} names no game: write MODULE:NAME or FILE.py:NAME")
    try:
        module = import_place(place)
    except CannotImport as why:
        raise PluginError(f"cannot load the game {origin}:{why}") from None
    if not hasattr(module, name):
        raise PluginError(f"cannot load the game {origin}: {place} has nothing named {name}")
    ruleset: AnyRuleset = getattr(module, name)
    _add(ruleset, origin)
    return ruleset


def _add(ruleset: AnyRuleset, origin: str) -> None:
    try:
        vet(ruleset)
    except Malformed as fault:
        raise PluginError(f"cannot load the game {origin}: {fault}") from None
    rival = registry.find(ruleset.stored_name)
    if rival and rival is not ruleset:
        raise PluginError(f"two plug-ins are named {ruleset.name}: {_origins[rival]} and {origin}")
    _origins.setdefault(ruleset, origin)
    registry.add_plugin(ruleset)
