"""`varaq check-game`."""

import shlex
from collections.abc import Sequence

import typer

from varaq_service.app.plugins.loading import named_plugins
from varaq_service.cards.words import listed, quoted
from varaq_service.cli.files import UsageError
from varaq_service.engine import checks
from varaq_service.games import registry
from varaq_service.games.ruleset import PLUGIN_PREFIX, AnyRuleset
from varaq_service.table.events import COMMON_EFFECTS


def check_game(name: str, seed: str, games: int, announces: Sequence[str]) -> bool:
    """Print each check as it passes, and then the verdict. Returns whether all passed."""
    ruleset = _ruleset_named(name)
    _check_effects(announces, ruleset)
    if not seed:
        raise UsageError("--seed needs some text")
    try:
        checks.check_game(ruleset, seed=seed, games=games, announces=announces, report=typer.echo)
    except checks.CheckFailed as failure:
        typer.echo(f"FAIL  {failure}")
        typer.echo(f"\nTo repeat it: {_command(name, failure.seed or seed, announces)}")
        return False
    typer.echo(f"{ruleset.title} passes.")
    return True


def _ruleset_named(typed: str) -> AnyRuleset:
    name = typed.strip().lower().replace("-", "_")
    # A plug-in comes first here: its author would take a built-in namesake's pass for their own.
    if ruleset := registry.find(PLUGIN_PREFIX + name) or registry.find(name):
        return ruleset
    names = listed([each.name for each in registry.every_ruleset()])
    raise UsageError(
        f"there is no game {quoted(typed)}: there are {names}. "
        "Load your own with --game MODULE:NAME"
    )


def _check_effects(names: Sequence[str], ruleset: AnyRuleset) -> None:
    effects: list[type] = [*ruleset.effects, *COMMON_EFFECTS]
    known = {effect.__name__ for effect in effects}
    if unknown := [name for name in names if name not in known]:
        raise UsageError(f"{ruleset.title} has no effect whose class is {quoted(unknown[0])}")


def _command(name: str, seed: str, announces: Sequence[str]) -> str:
    words = ["varaq", "check-game", name, "--seed", seed]
    words += [word for source in named_plugins() for word in ("--game", source)]
    words += [word for effect in announces for word in ("--announces", effect)]
    return shlex.join(words)
