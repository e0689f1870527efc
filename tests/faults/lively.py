"""A table of people who come and go: from a lobby, through absences, pauses and chat, to a rematch.

Seats 0 and 1 play, and leave now and then. Seat 2 joins and is never heard from again. Seat 3 is
kicked, and goes to a bot when the lobby starts by itself.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress
from itertools import pairwise

import varaq
from varaq import v1 as pb
from varaq_service.app.games.verify import Departure, verify

CLOCK = {"turn": {"nanos": 300_000_000}, "bank": {"seconds": 2}, "max_timeouts": 1}
MOST_MESSAGES = 90


class LivelyTable:
    def __init__(self, client, chance):
        self._client, self._chance = client, chance
        self.moves, self.said, self.pauses = [], {}, 0
        self.heard, self.banks = defaultdict(list), defaultdict(list)
        self.offers = {}

    async def play(self):
        created = self.created = await self._client.create_game(
            "hearts",
            lobby=True,
            start_delay=2,
            stand_ins=True,
            chat="CHAT_TEXT",
            clock=CLOCK,
            max_deals=1,
            ante=10,
        )
        self._app = self._client.game(game_id=created.game_id)
        tokens = await self._fill_the_lobby()
        async with asyncio.TaskGroup() as group:
            for seat, token in enumerate(tokens[:2]):
                group.create_task(self._sit(seat, self._client.game(token)))
            group.create_task(self._pause_now_and_then())

    async def _fill_the_lobby(self):
        """An outage can let it start before they have all come."""
        tokens = []
        with suppress(varaq.TableFull, varaq.PermissionDenied):
            await self._client.game(game_id=self.created.game_id, seat=3).leave()
            for player in "abc":
                tokens.append((await self._app.join(player_id=player)).seat_token)
        return tokens

    async def _sit(self, seat, game):
        async with game.connect() as stream:
            async for update in stream:
                self.heard[seat] += update.messages
                if update.next_game_id:
                    self.offers[seat] = update.next_game_id
                    return
                if update.HasField("state"):
                    self._note_banks(seat, update.state)
                    if update.state == stream.state:
                        with suppress(varaq.FailedPrecondition, varaq.StaleVersion):
                            await self._act(seat, game, stream)

    def _note_banks(self, viewer, state):
        """Only those that are not running, which no outage can have touched."""
        for number, seat in enumerate(state.seats):
            if seat.HasField("bank_left") and not seat.HasField("time_left"):
                self.banks[viewer, number].append(seat.bank_left.ToMilliseconds())

    async def _act(self, seat, game, stream):
        state, luck = stream.state, self._chance.random()
        if varaq.has_ended(state):
            return
        if luck < 0.05 and len(self.said) < MOST_MESSAGES:
            with suppress(varaq.RateLimited):
                text = f"{seat} at {state.version} {luck}"
                self.said[text] = (await stream.say(text)).message_number
        if luck > 0.9 and state.deal and not state.seats[seat].away:
            await game.leave()
        elif state.legal_moves:
            move = self._chance.choice(state.legal_moves)
            answer = await stream.move(move, expected_version=state.version)
            self.moves.append((answer.version, seat, answer.move))
        elif state.seats[seat].away:
            await game.return_to_game()

    async def _pause_now_and_then(self):
        while not varaq.has_ended(await self._app.state(wait=0.5)):
            with suppress(varaq.GameOver, varaq.GameNotStarted):
                await self._app.pause()
                self.pauses += 1
                await self._app.resume()
        self.rematch_id = (await self._app.rematch()).game_id
        await self._client.game(game_id=self.rematch_id).delete()

    def objections(self, client):
        app = client.game(game_id=self.created.game_id)
        record, messages = app.export(), app.messages()
        try:
            verify(record)
        except Departure as departure:
            yield f"the log is not a whole game: {departure}"
        yield from objections_to_the_log(record.events, self.moves, self.pauses)
        if sum(seat.payout for seat in record.seats) != 40:
            yield "the pot was not paid out"
        if {each.text: each.number for each in messages} != self.said or len(messages) != len(
            self.said
        ):
            yield "the chat is not what was acknowledged"
        if any(self.heard[seat] != messages for seat in self.offers):
            yield "a stream's chat differs from the stored one"
        if set(self.offers.values()) - {self.rematch_id}:
            yield "a stream told of another rematch"
        if any(
            later > earlier for bank in self.banks.values() for earlier, later in pairwise(bank)
        ):
            yield "a bank gained time"


def objections_to_the_log(events, moves, pauses):
    """It follows who is away by the effects alone."""
    bots, away, is_paused, paused = set(), set(), False, 0
    for event in events:
        kinds = {effect.WhichOneof("kind"): effect for effect in event.effects}
        if event.HasField("seat"):
            is_a_bots = event.seat in bots | away and "seat_returned" not in kinds
            if is_paused or is_a_bots != (event.cause == pb.CAUSE_BOT):
                yield f"version {event.version} was not its mover's to make"
        bots |= {each.seat_joined.seat for each in event.effects if each.seat_joined.bot}
        if "seat_returned" in kinds:
            away.remove(kinds["seat_returned"].seat_returned.seat)
        if "seat_went_away" in kinds:
            away.add(kinds["seat_went_away"].seat_went_away.seat)
        is_paused = "game_paused" in kinds or (is_paused and "game_resumed" not in kinds)
        paused += "game_paused" in kinds
    by_players = [
        (e.version, e.seat, e.move) for e in events if e.move and e.cause == pb.CAUSE_PLAYER
    ]
    if by_players != sorted(moves):
        yield "the players' moves are not those that were acknowledged"
    if paused != pauses:
        yield f"{pauses} pauses were acknowledged, and {paused} made"
