"""Tells the operator that this server has met a game whose plug-in it lacks."""

from functools import cache

from varaq_service.table.codec import MissingPlugin
from varaq_service.telemetry.logs import log


def note_if_missing(error: Exception) -> None:
    if isinstance(error, MissingPlugin):
        _warn_once(str(error))


@cache  # such work comes round again every second
def _warn_once(lacking: str) -> None:
    log.warning("left due work to other servers", lacking=lacking)
