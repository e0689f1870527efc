"""Keeps other sites' pages away from a service that has no API keys to ask them for."""

import ipaddress
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from varaq_service.api.rest import refuse
from varaq_service.app.refusals import PermissionDenied


class OriginGuard:
    """CORS is no guard: it hides the reply from a page, but only after the request has run."""

    def __init__(self, app: ASGIApp, origins: Sequence[str], is_open: bool) -> None:
        self._app = app
        self._origins = origins
        self._is_open = is_open

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host"), headers.get("origin")
        # A page can make its own name lead to loopback, and is then of the same origin.
        if host is not None and not self._is_open and not _names_loopback(host):
            message = "without API keys, this service is reached as localhost: see --open"
            return await refuse(send, PermissionDenied("foreign_host", message), [])
        if not is_admitted(origin, host or "", self._origins):
            message = "without API keys, other sites may not call this service: see --cors-origins"
            return await refuse(send, PermissionDenied("foreign_origin", message), [])
        return await self._app(scope, receive, send)


def is_admitted(origin: str | None, host: str, origins: Sequence[str]) -> bool:
    """Only a browser sends an origin."""
    if origin is None or origin in origins or "*" in origins:
        return True
    # Either scheme, since a proxy in front may have taken TLS off.
    return origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}")


@lru_cache(maxsize=16)
def _names_loopback(host_header: str) -> bool:
    try:
        return is_loopback(urlsplit(f"//{host_header}").hostname or "")
    except ValueError:
        return False


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
