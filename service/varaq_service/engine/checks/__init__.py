"""The conformance checks, which need no test framework. See docs/checking-a-game.md."""

from varaq_service.engine.checks.failure import CheckFailed
from varaq_service.engine.checks.suite import check_game

__all__ = ["CheckFailed", "check_game"]
