"""What can go wrong with the store."""

from varaq_service.cards.refusals import Refusal


class StoreUnavailable(Refusal):
    """The change, if there was one, may or may not have been stored. A retry finds out."""

    reason = "STORE_UNAVAILABLE"

    def __init__(
        self, rule: str = "store_unavailable", message: str = "the store cannot be reached"
    ) -> None:
        super().__init__(rule, f"{message}: try again with the same request_id")


class StoreFull(StoreUnavailable):
    """Redis refuses changes, and can still be read."""

    def __init__(self) -> None:
        super().__init__("store_full", "the store is full")


class UnfitStore(Exception):
    """The service cannot run on this Redis. The text tells the operator why."""
