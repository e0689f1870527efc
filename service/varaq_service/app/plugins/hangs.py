"""Interrupts a plug-in that holds up the event loop, and with it every other game."""

import asyncio
import signal
import threading
from types import FrameType

from varaq_service.app.plugins.rehearsal import PluginFault
from varaq_service.games import registry

LONGEST_HOLD_SECONDS = 3.0


class PluginHang(PluginFault):
    pass


async def interrupt_hangs() -> None:
    """Keeps putting off an alarm, which therefore rings only if the loop has stopped turning."""
    packages = _packages_of_plugins()
    if not packages or threading.current_thread() is not threading.main_thread():
        return

    def on_alarm(number: int, frame: FrameType | None) -> None:
        while frame:
            if _package_of(frame.f_globals.get("__name__", "")) in packages:
                raise PluginHang(f"a plug-in held the server up for {LONGEST_HOLD_SECONDS:g} s")
            frame = frame.f_back

    signal.signal(signal.SIGALRM, on_alarm)
    try:
        while True:
            signal.setitimer(signal.ITIMER_REAL, LONGEST_HOLD_SECONDS, LONGEST_HOLD_SECONDS)
            await asyncio.sleep(LONGEST_HOLD_SECONDS / 10)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _packages_of_plugins() -> set[str]:
    plugins = (each for each in registry.every_ruleset() if each.is_plugin)
    parts = (part for each in plugins for part in (*each.forms, each.new_game, each.easy_bot))
    return {_package_of(part.__module__) for part in parts} - {"varaq_service", "functools"}


def _package_of(module: str) -> str:
    return module.partition(".")[0]
