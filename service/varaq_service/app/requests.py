"""Identifies requests, so that each takes effect once."""

import secrets

from varaq_service.app import fields
from varaq_service.store import keys
from varaq_service.store.games import Request


def request_for(scope: str, request_id: str, *content: object) -> Request:
    """A call without an id gets one here, so that our own retries never apply it twice."""
    request_id = fields.text("request_id", request_id) or secrets.token_hex(16)
    # Shortened, because every move keeps a receipt.
    return Request(keys.digest(scope, request_id)[:12], keys.digest(*map(str, content))[:8])
