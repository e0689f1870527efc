"""`varaq play` with other people: chat, presence, leaving, pauses and rematch offers."""

from tests.cli.keyboard import playing
from tests.support.hooks import setting
from tests.support.proxy import Proxy
from tests.support.rest import Rest, ok
from tests.support.server import free_port, varaq_command
from varaq import v1 as pb

SARA_AND_OMID = [{"name": "Sara"}, {"name": "Omid"}]


def at(server, token, **options):
    return playing("--server", server.grpc, "--token", token, **options)


def test_the_flags_reach_the_game_and_bots_start_it_on_time(server, client):
    flags = ["--friends", 1, "--stand-ins", "--chat", "reactions", "--start-delay", "3s"]
    with playing("pasur", "--server", server.grpc, *flags) as host:
        state = client.game(host.read_token_after("You come back with")).state()
        assert (state.stand_ins, state.chat) == (True, pb.CHAT_REACTIONS)
        assert "Bots take the free seats in 0:00:0" in host.read_until("A bot took seat 1.")
        host.type("say salam")
        host.read_until("This game's chat takes only reactions.")


def test_two_people_talk_on_their_turn_and_off_it(server, rest):
    game = rest.create(seats=SARA_AND_OMID, chat="CHAT_TEXT")
    with at(server, game.seats[0]) as sara:
        sara.read_until("> ")
        sara.type("who")
        sara.read_until("Omid: not connected")
        with at(server, game.seats[1]) as omid:
            sara.read_until("Omid connected.")
            omid.read_until("(waiting) ")
            omid.type("SAY Lead the AS")
            assert "Your hand" not in sara.read_until("Omid said: Lead the AS")
            sara.type("react Well played")
            omid.read_until("Sara reacted: well played")
            omid.type("react")
            omid.read_until("React with hello, good luck")
            omid.type("1")
            omid.read_until("You have no move to make")
            omid.type("auto")
            omid.read_until("This game was created without hints.")
            omid.press("react wow\n" * 5)
            omid.read_until("A seat may send five messages in 10 s")
        sara.read_until("Omid disconnected.")


def test_a_half_typed_line_outlasts_news(server, rest):
    game = rest.create(seats=SARA_AND_OMID, chat="CHAT_TEXT")
    with at(server, game.seats[1], term="xterm") as omid:
        omid.read_until("(waiting) ")
        omid.press("say half")
        omid.read_until("say half")
        game.move()
        assert omid.read_until("Sara: play").startswith("\r\x1b[J")
        omid.read_until("> say half")
        omid.type(" and half")
        omid.read_until("Omid said: half and half")


def test_names_and_messages_reach_the_terminal_as_plain_text(server, rest):
    trick, shown = "[red]\x1b[2J\x9b\x07\r\n\u202e:smile:", "[red]�[2J�����:smile:"
    game = rest.create(seats=[{}, {"name": trick}], chat="CHAT_TEXT", standIns=True)
    with at(server, game.seats[0]) as person:
        person.read_until("> ")
        ok(game.post("/messages", game.seats[1], text=trick))
        person.read_until(f"{shown} said: {shown}")
        with game.stream(game.seats[1]):
            person.read_until(f"{shown} connected.")
            ok(game.post(":leave", game.seats[1]))
            person.read_until(f"{shown} went away.")
            person.type("who")
            person.read_until(f"{shown}: connected, away")


def test_a_player_leaves_and_comes_back_by_a_word_or_by_the_token(server, rest):
    game = rest.create(seats=SARA_AND_OMID, standIns=True)
    with at(server, game.seats[0]) as sara:
        sara.read_until("> ")
        sara.type("leave")
        said = sara.read_until("Sara: play")
        assert "Sara went away. A bot stands in." in said
        assert "Type back" in said
        with at(server, game.seats[1]) as omid:
            omid.read_until("Sara: 0 (away)")
        sara.type("back")
        sara.read_until("Sara came back.")
        sara.press("leave\nquit\n")
        sara.read_to_the_end()
    assert game.state()["seats"][0]["away"]
    with at(server, game.seats[0]) as sara:
        sara.read_until("Sara came back.")


def test_a_guest_leaves_a_lobby_and_another_is_kicked(server, rest):
    game = rest.create("hearts", lobby=True)
    with at(server, game.spectator) as watcher:
        watcher.read_until("Waiting for 4")
        with at(server, game.created["inviteToken"]) as guest:
            guest.read_until("(waiting) ")
            guest.type("leave")
            assert "You left the table." in guest.read_to_the_end()
        watcher.read_until("Seat 0 is free again.")
    with at(server, game.created["inviteToken"]) as guest:
        guest.read_until("(waiting) ")
        ok(game.post(":leave", game.owner, seat=0))
        guest.read_until("you have lost your seat")


def test_only_the_owner_pauses_and_is_told_how_to_resume_later(server):
    with playing("pasur", "--server", server.grpc, "--friends", 1) as host:
        invite = host.read_token_after("Friends join with")
        with at(server, invite) as guest:
            guest.read_until("Deal 1")
            guest.type("pause")
            guest.read_until("Only the game's owner may do this.")
            host.press("pause\nquit\n")
            assert "The game is paused." in guest.read_until("(paused) ")
            with at(server, host.read_token_after("It stays paused.")) as owner:
                owner.read_until("deal 1 (paused)")
                owner.type("resume")
                guest.read_until("The game goes on.")


def test_a_pipe_can_pause_and_leave_and_still_plays_to_the_end(server):
    typed = "pause\nresume\nleave\nback\nsay done\n" + "1\n" * 24
    flags = ["--server", server.grpc, "--deals", 1, "--stand-ins", "--chat", "text"]
    played = varaq_command("play", "pasur", *flags, input=typed)
    for said in ("is paused.", "goes on.", "went away.", "came back.", "said: done", "Game over."):
        assert said in played.stdout


def test_the_talk_goes_on_after_the_end_and_an_offer_is_accepted(server, rest):
    game = rest.create(seats=SARA_AND_OMID, chat="CHAT_TEXT")
    with at(server, game.seats[0]) as sara:
        sara.read_until("> ")
        game.move(1, "resign")
        assert "on offer" not in sara.read_until("Play again? [y/N]")
        sara.type("say again?")
        sara.read_until("Sara said: again?")
        rematch = ok(game.post(":rematch", game.seats[1]))
        sara.read_until("A rematch is on offer. Play again? [y/N]")
        sara.type("y")
        assert sara.read_token_after("You come back with").startswith(rematch["gameId"])


def test_a_player_waits_for_the_app_to_offer_a_rematch_for_stakes(replicas, keyed):
    game = keyed.create(seats=SARA_AND_OMID, ante=25)
    with at(replicas[1], game.seats[0]) as sara:
        sara.type("resign")
        assert "Play again" not in sara.read_until("(game over) ")
        ok(game.post(":rematch", "shop-key"))
        sara.read_until("A rematch is on offer. Play again, for an ante of 25? [y/N]")
        sara.type("")
        sara.read_to_the_end()


def test_the_question_outlasts_the_stream(start_server, own_redis):
    brief = setting("app.games.play_following.STAY_OPEN_MS", 500)
    server = start_server("--redis-url", own_redis, hooks=[brief])
    with at(server, Rest(server).create().seats[0]) as person:
        person.type("resign")
        for _ in range(2):
            person.read_until("Play again? [y/N]")
        person.type("y")
        person.read_until("Waiting for 1 more player.")


def test_a_player_who_waits_is_told_when_the_service_is_gone(server, rest):
    with (
        Proxy(server.grpc_port) as proxy,
        playing("--server", f"127.0.0.1:{proxy.port}", "--token", rest.create().seats[1]) as person,
    ):
        person.read_until("(waiting) ")
        proxy.lead_to(free_port())
        proxy.cut()
        person.read_until("cannot reach the service")
