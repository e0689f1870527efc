"""A chat bot's back end that plays Pasur for its users. It stores nothing, and never polls.

The chat app posts each message to /chat. Varaq posts each turn to /webhook. What the bot says is
printed, where a real one would call the chat app.

    VARAQ_API_KEY=… WEBHOOK_SECRET=whsec_… python examples/chat_backend.py 127.0.0.1:50051 9000
"""

import json
import os
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from google.protobuf.json_format import ParseDict
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

import varaq
from varaq import v1 as pb

client = varaq.Client(sys.argv[1], os.environ["VARAQ_API_KEY"])
verifier = Webhook(os.environ["WEBHOOK_SECRET"])


def say(user: str, text: str) -> None:
    sys.stdout.write(json.dumps({"to": user, "text": text}) + "\n")
    sys.stdout.flush()


def on_message(user: str, text: str, message_id: str) -> None:
    """The chat's own id for a message is the request id, so a redelivered message does no harm."""
    if text == "/new":
        seats = [{"player_id": user}, {"bot": "BOT_LEVEL_EASY"}]
        client.create_game(
            "pasur", seats=seats, max_deals=1, labels={"user": user}, request_id=message_id
        )
        return
    waiting = next(client.games(player_id=user, awaiting_move=True, page_size=1), None)
    if waiting is None:
        say(user, "It is not your turn in any game. Say /new to start one.")
        return
    try:
        client.game(game_id=waiting.game_id, seat=0).move(text, request_id=message_id)
    except (varaq.InvalidArgument, varaq.FailedPrecondition) as refusal:
        say(user, f"No: {refusal.message}")


def on_turn(turn: pb.Turn) -> None:
    if turn.HasField("result"):
        say(turn.labels["user"], f"Game over. You scored {turn.result.seats[0].score}.")
        return
    state = client.game(game_id=turn.game_id, seat=0).state()
    # Posts can come late or out of order. If this one is old, a newer one is on its way.
    if state.version == turn.version:
        table = next(pile.cards for pile in state.piles if pile.name == "table")
        say(
            turn.labels["user"],
            f"Table: {' '.join(table)}. Your moves: {', '.join(state.legal_moves)}",
        )


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["content-length"]))
        status = 204
        if self.path == "/chat":
            message = json.loads(body)
            on_message(message["user"], message["text"], message["id"])
        else:
            try:
                signed = verifier.verify(body, dict(self.headers))
            except WebhookVerificationError:
                status = 401
            else:
                on_turn(ParseDict(signed, pb.Turn(), ignore_unknown_fields=True))
        self.send_response(status)
        self.end_headers()


if __name__ == "__main__":
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[2])), Handler).serve_forever()
