"""The `--game` option, for every command that runs rules."""

import os
from typing import Annotated

import typer

from varaq_service.cli.files import UsageError

_VARIABLE = "VARAQ_GAMES"

GameOption = Annotated[
    list[str] | None,
    typer.Option(
        "--game",
        envvar=_VARIABLE,
        metavar="MODULE:NAME",
        help="Load a game of your own, also as FILE.py:NAME. Repeat it, or use commas.",
    ),
]


def load_games(option: list[str] | None) -> None:
    """Load the installed plug-ins, and those that the option names."""
    from varaq_service.app.plugins.loading import PluginError, load_plugins

    if option == (whole := os.environ.get(_VARIABLE, "")).split():
        option = [whole]  # Typer has split it at spaces, which a file's path may hold
    sources = [source.strip() for text in option or () for source in text.split(",")]
    try:
        load_plugins([source for source in sources if source])
    except PluginError as error:
        raise UsageError(str(error)) from None
