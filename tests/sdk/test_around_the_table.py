"""Lobbies, chat, presence and rematch offers, on the blocking client and on the async one."""

import uuid
from datetime import UTC

import pytest

import varaq
from tests.support.hooks import setting
from tests.support.rest import ok
from varaq import _dialogue
from varaq import v1 as pb
from varaq_service.app.chat.talking import REACTIONS


def say(game, seat, text):
    ok(game.post("/messages", game.seats[seat], text=text))


def updates_until(found, stream):
    updates = [next(stream)]
    while not found(updates[-1]):
        updates.append(next(stream))
    return updates


def texts_up_to(last, stream):
    updates = updates_until(lambda update: last in [m.text for m in update.messages], stream)
    return [message.text for update in updates for message in update.messages]


def test_players_join_by_id_leave_and_are_kicked(connect, replicas):
    client = connect(replicas[1].grpc, "shop-key")
    created = client.create_game("hearts", lobby=True, start_delay=600)
    assert created.state.start_time.seconds == created.state.create_time.seconds + 600
    app = client.game(game_id=created.game_id)
    sara, omid, again = (app.join(player_id=player) for player in ("sara", "omid", "sara"))
    assert [joined.state.seat for joined in (sara, omid, again)] == [0, 1, 0]
    assert client.game(sara.seat_token).leave().seats[0].free
    assert client.game(created.owner_token, seat=1).leave().seats[1].free
    with pytest.raises(varaq.NotFound):
        client.game(omid.seat_token).state()


def test_a_seat_leaves_and_returns_and_the_owner_pauses(connect, server):
    client = connect(server.grpc)
    created = client.create_game("pasur", stand_ins=True, first_dealer=0)
    seat, owner = client.game(created.seat_tokens[0]), client.game(created.owner_token)
    assert seat.leave().seats[0].away
    assert not seat.return_to_game().seats[0].away
    assert owner.pause().paused
    with pytest.raises(varaq.GamePaused):
        seat.move("resign")
    assert not owner.resume().paused
    with pytest.raises(varaq.StandInsOff):
        client.game(client.create_game("pasur").seat_tokens[0]).leave()


def test_games_are_listed_by_kind_and_time(connect, replicas):
    client, player = connect(replicas[1].grpc, "shop-key"), str(uuid.uuid4())
    first, second = (
        client.create_game(name, seats=[{"player_id": player}, *[{}] * 3]).state
        for name in ("pasur", "hearts")
    )

    def listed(**filters):
        return [game.game_id for game in client.games(player_id=player, **filters)]

    assert listed(ruleset="pasur") == [first.game_id]
    assert listed(created_after=first.create_time.ToDatetime(UTC)) == [second.game_id]
    assert listed(created_before=second.create_time.ToDatetime(UTC)) == [first.game_id]


def test_chat_by_single_calls(connect, server):
    client = connect(server.grpc)
    created = client.create_game("pasur", chat=pb.CHAT_TEXT)
    seat = client.game(created.owner_token, seat=1)
    said = [seat.say("salam"), seat.react("good_luck")]
    assert [(m.seat, m.text, m.reaction) for m in said] == [(1, "salam", ""), (1, "", "good_luck")]
    assert (seat.messages(), seat.messages(1), seat.messages(2, wait=0.01)) == (said, said[1:], [])
    with pytest.raises(varaq.ChatOff):
        client.game(client.create_game("pasur").seat_tokens[0]).react("hello")


def test_the_reactions_are_the_service_s():
    assert varaq.REACTIONS == REACTIONS


def test_a_message_too_many_is_refused_at_once_and_holds_up_no_move(connect, server, rest):
    seat = connect(server.grpc).game(rest.create(chat="CHAT_TEXT").seats[0])
    with seat.connect() as stream:
        assert [stream.react("wow").message_number for _ in range(5)] == [1, 2, 3, 4, 5]
        for talker in (stream, seat):
            with pytest.raises(varaq.RateLimited) as refusal:
                talker.say("and another thing")
            assert (refusal.value.rule, refusal.value.retry_after > 0) == ("chat_pace", True)
        assert stream.move("resign").version == 2


@pytest.mark.parametrize("size", [1000, 300_000, 5_000_000])
def test_too_much_text_leaves_the_handles_usable(connect, server, rest, size):
    seat = connect(server.grpc).game(rest.create(chat="CHAT_TEXT").seats[0])
    with seat.connect() as stream:
        for send in (stream.move, stream.say, seat.move, seat.say):
            with pytest.raises(varaq.TooLarge):
                send("x" * size)
        assert stream.move("resign").version == 2


@pytest.mark.parametrize("fault", ["lose_next_request", "lose_next_reply_to"])
def test_a_break_neither_loses_nor_repeats_a_message(connect, proxy, rest, fault):
    game = rest.create(chat="CHAT_TEXT")
    say(game, 1, "read before")
    say(game, 1, "unread")
    with connect(f"127.0.0.1:{proxy.port}").game(game.seats[0]).connect(after_message=1) as stream:
        getattr(proxy, fault)(b"in flight")
        assert stream.say("in flight").message_number == 3
        say(game, 1, "last")
        assert texts_up_to("last", stream) == ["unread", "in flight", "last"]
    assert proxy.requests_lost + proxy.replies_lost == 1


def test_a_reader_far_behind_gets_the_messages_and_its_turn(connect, server, rest, monkeypatch):
    monkeypatch.setattr(_dialogue, "MOST_UNREAD", 2)
    with connect(server.grpc).game(rest.create(chat="CHAT_TEXT").seats[0]).connect() as stream:
        for text in "abcde":
            stream.say(text)
        updates = [next(stream), next(stream)]
        assert stream.should_move(updates[0])
    assert updates[0].presence.connected == [True, False]
    assert [message.text for update in updates for message in update.messages] == list("abcde")


def test_presence_comes_with_no_state_and_calls_for_no_move(connect, server, rest):
    game = rest.create()
    seat = connect(server.grpc).game(game.seats[0])
    assert seat.presence() == [False, False]
    with seat.connect() as stream:
        next(stream)
        assert stream.presence == [True, False]
        with game.stream(game.seats[1]):
            assert not stream.should_move(next(stream))
            assert stream.presence == seat.presence() == [True, True]


def test_a_stream_outlasts_the_game_and_tells_of_the_rematch_once(connect, proxy, rest):
    game = rest.create(chat="CHAT_TEXT")
    with connect(f"127.0.0.1:{proxy.port}").game(game.seats[0]).connect() as stream:
        stream.move("resign")
        assert stream.next_game_id == ""
        rematch = ok(game.post(":rematch", game.seats[1]))["gameId"]
        offer = updates_until(lambda update: update.next_game_id, stream)[-1]
        assert offer.next_game_id == offer.state.next_game_id == stream.next_game_id == rematch
        proxy.cut()
        stream.say("good game")
        since = updates_until(lambda update: update.messages, stream)
    assert not [update for update in since if update.next_game_id or update.HasField("state")]


def test_a_stream_that_the_service_has_ended_still_talks(connect, start_server, own_redis):
    brief = setting("app.games.play_following.STAY_OPEN_MS", 0)
    client = connect(start_server("--redis-url", own_redis, hooks=[brief]).grpc)
    with client.game(
        client.create_game("pasur", chat="CHAT_TEXT").seat_tokens[0]
    ).connect() as stream:
        stream.move("resign")
        assert varaq.has_ended(list(stream)[-1].state)
        assert stream.say("good game").message_number == 1
