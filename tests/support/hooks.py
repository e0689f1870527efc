"""Ways to change a server for a test. `Server(hooks=…)` calls each in it before it starts.

A hook is a function of a module, or a `partial` of one, since it is pickled.
"""

import itertools
import os
import pickle
import sys
from functools import partial
from pkgutil import resolve_name
from unittest.mock import patch

from varaq_service.cli.main import app


def setting(name, value):
    """Replaces a constant or a function, named as in `store.due_work.LEASE_MS`."""
    return partial(_set, f"varaq_service.{name}", value)


def _set(name, value):
    """Fails if what it is to replace is not there, as after a renaming."""
    patch(name, value).start()


def short_leases(milliseconds):
    return setting("store.due_work.LEASE_MS", milliseconds)


def dying_at(method, nth):
    """Kills the server just before the nth call of a method."""
    return partial(_die_at, f"varaq_service.{method}", nth)


def _die_at(method, nth):
    real, calls = resolve_name(method), itertools.count(1)
    _set(method, lambda *arguments: os._exit(9) if next(calls) == nth else real(*arguments))


if __name__ == "__main__":
    for hook in pickle.loads(bytes.fromhex(sys.argv.pop(1))):
        hook()
    app()
