"""Each test runs on the blocking client and on the async one."""

import asyncio
import uuid
from contextlib import closing

import pytest

import varaq
from tests.support.rest import EASY
from tests.support.server import eventually, free_port
from varaq_service.api.errors import REASONS


def first_move(state):
    return state.legal_moves[0]


def test_a_function_plays_a_game_and_every_call_works(connect, replicas):
    client = connect(replicas[1].grpc, "shop-key")
    assert "hearts" in [ruleset.name for ruleset in client.rulesets()]
    created = client.create_game(
        "pasur", {"target": 10}, seats=[{}, EASY], hints=True, clock={"turn": 60}, bot_delay=0.001
    )
    owner = client.game(game_id=created.game_id)
    seat = client.game(owner.issue_token(0))
    assert seat.state(wait=10).clock.turn.seconds == 60
    assert seat.hint() in seat.state().legal_moves
    final = seat.play(first_move)
    assert final.status == varaq.v1.GAME_STATUS_FINISHED
    assert [event.version for event in seat.events(1)] == list(range(2, final.version + 1))
    assert owner.export().rules.pasur.target == 10
    assert client.game(game_id=created.game_id, seat=0).state() == final
    with pytest.raises(varaq.GameOver):
        owner.abandon()
    owner.delete()
    with pytest.raises(varaq.NotFound):
        owner.delete()


def test_lobbies_rematches_lists_and_turns(connect, replicas):
    client, player = connect(replicas[1].grpc, "shop-key"), str(uuid.uuid4())
    seats = [{}, {"player_id": player}, {}]
    created = client.create_game("pasur", seats=seats, lobby=True, max_deals=1)
    with pytest.raises(varaq.TableFull):
        client.game(created.invite_token, seat=1).join("Stranger")
    assert client.game(created.invite_token, seat=2).join("Guest").state.seat == 2
    guest = client.game(client.game(created.seat_tokens[1]).join("Sara").seat_token)
    with pytest.raises(varaq.GameNotStarted):
        guest.move("resign")
    client.game(created.owner_token).start()
    client.game(game_id=created.game_id, seat=2).move("resign")
    with closing(client.turns(player)) as turns:
        assert next(turns).to_act[0].seat == 1
    guest.play(first_move)
    assert len(guest.export().entropy[1]) == 32
    rematch = client.game(guest.rematch().seat_token).join().state
    assert [game.game_id for game in client.games(player_id=player, page_size=1)] == [
        rematch.game_id,
        created.game_id,
    ]


def test_errors_have_classes_and_facts(connect, server):
    client = connect(server.grpc)
    with pytest.raises(varaq.InvalidRequest) as invalid:
        client.create_game("pasur", {"target": 0})
    assert invalid.value.field == "rules.pasur.target"
    created = client.create_game("pasur", first_dealer=1)
    with pytest.raises(varaq.IllegalMove, match="you do not hold JK") as illegal:
        client.game(created.seat_tokens[0]).move("jk")
    assert (illegal.value.rule, illegal.value.metadata["cards"]) == ("card_not_held", "JK")
    with pytest.raises(varaq.StaleVersion):
        client.game(created.seat_tokens[0]).move("resign", expected_version=2)
    with pytest.raises(ValueError, match="needs a seat token"):
        client.game(created.spectator_token).play(first_move)


def test_every_reason_has_a_class_of_its_own():
    for reason in {reason for reasons in REASONS.values() for reason in reasons} - {"INTERNAL"}:
        assert issubclass(getattr(varaq, reason.title().replace("_", "")), varaq.VaraqError)


def test_a_call_whose_reply_is_lost_takes_effect_once(connect, proxy, rest):
    client = connect(f"127.0.0.1:{proxy.port}")
    game = rest.create()
    seat = client.game(game.seats[0])
    move = first_move(seat.state())
    proxy.lose_next_reply_to(move.encode())
    assert seat.move(move).version == 2
    assert (proxy.replies_lost, len(game.events())) == (1, 2)


@pytest.mark.parametrize("fault", ["cut", "go_silent"])
def test_a_stream_resumes_with_no_gap_or_repeat(connect, proxy, rest, fault):
    game = rest.create()
    client = connect(f"127.0.0.1:{proxy.port}", silence=0.5, timeout=1)
    updates = client.game(game.spectator).stream()
    assert next(updates).state.version == 1
    getattr(proxy, fault)()
    game.move()
    game.move(0, "resign")
    assert [event.version for update in updates for event in update.events] == [2, 3]


def test_closing_a_stream_ends_the_call(connect, server, rest):
    def streams():
        return rest.metric("varaq_streams", transport="grpc")

    eventually(lambda: streams() == 0)
    with closing(connect(server.grpc).game(rest.create().spectator).stream()) as updates:
        next(updates)
        assert streams() == 1
    eventually(lambda: streams() == 0)


def test_retries_end_when_patience_does(connect):
    with pytest.raises(varaq.Unavailable):
        connect(f"127.0.0.1:{free_port()}", patience=0.3).rulesets()


async def test_async_bots_play_each_other(server):
    async def thoughtful(state):
        await asyncio.sleep(0)
        return state.legal_moves[-1]

    async with varaq.AsyncClient(server.grpc) as client:
        created = await client.create_game("hearts", max_deals=1)
        finals = await asyncio.gather(
            *(client.game(t).play(thoughtful) for t in created.seat_tokens)
        )
    assert {final.version for final in finals} == {57}
