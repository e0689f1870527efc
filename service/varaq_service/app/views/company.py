"""Chat and presence, in the API's messages. Every viewer gets the same."""

from varaq import v1 as pb
from varaq_service.store.company import Message


def chat_message(message: Message) -> pb.ChatMessage:
    shown = pb.ChatMessage(
        number=message.number, seat=message.seat, text=message.text, reaction=message.reaction
    )
    shown.time.FromMilliseconds(message.time)
    return shown


def presence_message(connected: int, seats: int) -> pb.Presence:
    return pb.Presence(connected=[bool(connected >> seat & 1) for seat in range(seats)])
