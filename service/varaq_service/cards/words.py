"""Small pieces of English, for refusals and scores."""

from collections.abc import Sequence


def listed(items: Sequence[object], joint: str = "and") -> str:
    """ "4H", "4H and 9H", or "4H, 9H and KH"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {joint} {last}" if others else last


def counted(count: int, noun: str) -> str:
    """ "1 ace", or "3 aces"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def quoted(text: str) -> str:
    """Someone's text, made short and printable enough to repeat in an error."""
    return repr(text if len(text) <= 40 else text[:40] + "…")
