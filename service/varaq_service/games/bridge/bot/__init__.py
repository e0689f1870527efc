"""The Bridge bots."""

from varaq_service.games.lazy_bots import strong_bot_in

strong_without_dds = strong_bot_in(f"{__name__}.strong", "strong_without_dds")
