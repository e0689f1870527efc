"""How large a request may be. Each check comes before the work that it bounds."""

from varaq_service.app.refusals import TooLarge

LARGEST_REQUEST = 256 << 10
LARGEST_REQUEST_WITH_PBN = 4 << 20


def check_size(size: int, may_hold_pbn: bool = False) -> None:
    if may_hold_pbn and size > LARGEST_REQUEST_WITH_PBN:
        raise TooLarge(
            "", f"a request with pbn may be {LARGEST_REQUEST_WITH_PBN >> 20} MiB at most"
        )
    if not may_hold_pbn and size > LARGEST_REQUEST:
        raise too_large()


def too_large() -> TooLarge:
    return TooLarge("", f"a request may be {LARGEST_REQUEST >> 10} KiB at most, besides any pbn")
