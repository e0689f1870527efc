"""Bots that are imported when first asked, so that a process that only serves never loads NumPy."""

from functools import partial
from importlib import import_module
from random import Random
from typing import Any

from varaq_service.cards.move import Move
from varaq_service.cards.sight import Bot, Sight


def strong_bot_in(module: str, name: str = "strong") -> Bot[Any, Any]:
    return partial(_ask_strong_bot, module, name)


def _ask_strong_bot(module: str, name: str, sight: Sight[Any, Any], chance: Random) -> Move:
    move: Move = getattr(import_module(module), name)(sight, chance)
    return move
