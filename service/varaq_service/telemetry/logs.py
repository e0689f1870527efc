"""Structured logs: readable on a terminal, JSON elsewhere."""

import logging
import random
import re
import sys
import traceback
from contextvars import ContextVar
from typing import Any

import structlog
from structlog.typing import EventDict, Processor


def new_request_id() -> str:
    return random.randbytes(8).hex()


request_id: ContextVar[str] = ContextVar("request_id", default=new_request_id())  # noqa: B039
"""Ties together the lines of one call or piece of due work. Other lines share the process's."""

log: structlog.typing.FilteringBoundLogger = structlog.get_logger()
is_debugging = False
"""Quicker to ask than the logger is."""


class Explained(Exception):
    """An error whose text names no card, and so may be logged."""


def configure(level: str) -> None:
    threshold = logging.getLevelNamesMapping()[level.upper()]
    global is_debugging
    is_debugging = threshold <= logging.DEBUG
    terminal = sys.stderr.isatty()
    processors: list[Processor] = [
        _add_request_id,
        _describe_exception,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("%H:%M:%S" if terminal else "iso", utc=not terminal),
        structlog.dev.ConsoleRenderer() if terminal else structlog.processors.JSONRenderer(),
    ]
    structlog.configure(
        processors=processors,
        wrapper_class=structlog.make_filtering_bound_logger(threshold),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_Libraries()], force=True)


def _add_request_id(logger: Any, method: str, event: EventDict) -> EventDict:
    event["request_id"] = request_id.get()
    return event


def _describe_exception(logger: Any, method: str, event: EventDict) -> EventDict:
    """Give an exception's type and place. Its text is left out: it could name a hidden card."""
    wanted = event.pop("exc_info", None)
    error = sys.exception() if wanted is True else wanted
    if isinstance(error, BaseException):
        event["error"] = type(error).__qualname__
        if isinstance(error, Explained):
            event["problem"] = str(error)
        event["at"] = [f"{file}:{line} {name}" for file, line, name in _frames(error)[-8:]]
    return event


def _frames(error: BaseException) -> list[tuple[str, object, str]]:
    """An error from a process pool brings its frames only as the text of its cause."""
    here = traceback.extract_tb(error.__traceback__)
    remote = getattr(error.__cause__, "tb", "")
    there = re.findall(r'^  File "(.+)", line (\d+), in (.+)$', str(remote), re.MULTILINE)
    return [*((frame.filename, frame.lineno, frame.name) for frame in here), *there]


class _Libraries(logging.Handler):
    """Passes on the warnings of libraries, in the same form as our own lines."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        headline = record.getMessage().partition("\n")[0]
        level = logging.ERROR if record.levelno >= logging.ERROR else logging.WARNING
        log.log(level, headline, logger=record.name, exc_info=error)
