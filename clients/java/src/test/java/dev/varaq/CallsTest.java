package dev.varaq;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.Timestamp;
import dev.varaq.VaraqException.GameNotStarted;
import dev.varaq.VaraqException.GameOver;
import dev.varaq.VaraqException.IllegalMove;
import dev.varaq.VaraqException.InvalidRequest;
import dev.varaq.VaraqException.NotFound;
import dev.varaq.VaraqException.PermissionDenied;
import dev.varaq.VaraqException.RequestIdReused;
import dev.varaq.VaraqException.StaleVersion;
import dev.varaq.VaraqException.TableFull;
import dev.varaq.v1.BotLevel;
import dev.varaq.v1.GameStatus;
import dev.varaq.v1.ListGamesRequest;
import dev.varaq.v1.PasurRules;
import dev.varaq.v1.Rematch;
import dev.varaq.v1.Rules;
import dev.varaq.v1.State;
import dev.varaq.v1.SubmitMoveRequest;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallsTest extends WithServer {
  @Test
  void gamesAreListedByRulesetAndTime() {
    long created = create(pasur("dated")).state().getCreateTime().getSeconds();
    var later = Timestamp.newBuilder().setSeconds(created + 1);
    var dated = ListGamesRequest.newBuilder().setPlayerId("dated").build();
    assertEquals(
        1,
        list(client.games(dated.toBuilder().setRuleset("pasur").setCreatedBefore(later).build()))
            .size());
    assertEquals(0, list(client.games(dated.toBuilder().setRuleset("hearts").build())).size());
    assertEquals(0, list(client.games(dated.toBuilder().setCreatedAfter(later).build())).size());
  }

  @Test
  void aBotPlaysAGameAndItsOwnerManagesIt() {
    assertTrue(client.rulesets().stream().anyMatch(game -> game.getName().equals("hearts")));
    Game owner = create(pasurAgainstABot().setHints(true));
    Game seat = client.game(owner.issueSeatToken(0));
    State end =
        seat.withChoices()
            .play(
                state -> {
                  assertEquals(state.getLegalMoves(0), state.getChoices(0).getMove());
                  return seat.hint();
                });
    assertEquals(GameStatus.GAME_STATUS_FINISHED, end.getStatus());
    Game spectator = client.game(owner.issueSpectatorToken());
    assertEquals(end.getVersion() - 1, list(spectator.events(1)).size());
    assertEquals(end.getVersion(), owner.export().getEventsCount());
    assertThrows(PermissionDenied.class, spectator::delete);
    assertThrows(GameOver.class, owner::abandon);
    owner.delete();
    assertThrows(NotFound.class, owner::delete);
  }

  @Test
  void aLobbyFillsStartsAndIsRematched() {
    var created = client.createGame(pasur("").setLobby(true).build());
    Game owner = client.gameById(created.getGameId());
    Game invite = client.game(created.getInviteToken());
    var joined = invite.asSeat(1).join("Mina");
    assertEquals("Mina", joined.getState().getSeats(1).getName());
    Game seat = client.game(joined.getSeatToken());
    assertThrows(GameNotStarted.class, () -> seat.move("play 2C"));
    invite.join();
    assertThrows(TableFull.class, invite::join);
    seat.move("resign");
    List<String> entropy = owner.export().getEntropyList();
    assertTrue(entropy.get(0).length() > 40);
    assertNotEquals(entropy.get(0), entropy.get(1));

    var rematch = seat.rematch();
    assertEquals(rematch.getGameId(), owner.rematch().getGameId());
    client.game(rematch.getSeatToken()).join();
    State started = client.gameById(rematch.getGameId()).start(BotLevel.BOT_LEVEL_RANDOM);
    assertEquals(BotLevel.BOT_LEVEL_RANDOM, started.getSeats(0).getBot());
  }

  @Test
  void aRematchCanBeKeptForTheApiKeyToOpen() {
    var created = client.createGame(pasur("").setRematch(Rematch.REMATCH_API_KEY_ONLY).build());
    Game seat = client.game(created.getSeatTokens(0));
    assertFalse(seat.move("resign").getState().getMayRematch());
    assertThrows(PermissionDenied.class, seat::rematch);
    var opened = client.gameById(created.getGameId()).rematch();
    assertEquals(opened.getGameId(), seat.rematch().getGameId());
  }

  @Test
  void aBotDelayOfZeroIsADifferentRequestFromNone() {
    var request = pasur("").setRequestId(Requests.newId());
    create(request);
    request.setBotDelay(com.google.protobuf.Duration.getDefaultInstance());
    assertThrows(RequestIdReused.class, () -> create(request));
  }

  @Test
  void gamesAreListedAcrossPages() {
    var made = new HashSet<String>();
    for (int i = 0; i < 5; i++) {
      made.add(create(pasur("lister")).getId());
    }
    var filter = ListGamesRequest.newBuilder().setPlayerId("lister").setPageSize(2).build();
    var listed = list(client.games(filter)).stream().map(State::getGameId).toList();
    assertEquals(5, listed.size());
    assertEquals(made, new HashSet<>(listed));
  }

  @Test
  void errorsHaveClassesAndFacts() {
    var noTarget = Rules.newBuilder().setPasur(PasurRules.newBuilder().setTarget(0));
    var invalid = assertThrows(InvalidRequest.class, () -> create(pasur("").setRules(noTarget)));
    assertEquals("rules.pasur.target", invalid.getField());

    Game owner = create(pasur(""));
    Game seat = owner.asSeat(0);
    var illegal = assertThrows(IllegalMove.class, () -> seat.move("jk"));
    assertEquals("card_not_held", illegal.getRule());
    assertEquals("JK", illegal.getMetadata().get("cards"));
    var resign = SubmitMoveRequest.newBuilder().setMove("resign").setRequestId("mine").build();
    assertThrows(
        StaleVersion.class, () -> seat.move(resign.toBuilder().setExpectedVersion(2).build()));
    seat.move(resign.toBuilder().setMove(seat.state().getLegalMoves(0)).build());
    assertThrows(RequestIdReused.class, () -> seat.move(resign));
    assertThrows(NotFound.class, () -> list(client.gameById("missing").stream()));
    assertThrows(IllegalStateException.class, () -> owner.play(state -> "resign"));
    for (String token : List.of("", "key", "a.b.c\n")) {
      assertThrows(IllegalArgumentException.class, () -> client.game(token));
    }
  }

  @Test
  void playDropsAMoveThatComesTooLate() {
    Game seat = create(pasurAgainstABot()).asSeat(0);
    State end =
        seat.play(
            state -> {
              if (state.getVersion() > 1) {
                return state.getLegalMoves(0);
              }
              moveOnce(seat);
              return "resign";
            });
    assertFalse(end.getSeats(0).getResigned());
  }

  @Test
  void aWaitMayOutlastTheTimeout() {
    String id = create(pasur("")).getId();
    var hasty =
        connect(to(server.address()).timeout(Duration.ofSeconds(1)).patience(Duration.ZERO));
    assertEquals(1, hasty.gameById(id).asSeat(1).awaitTurn(Duration.ofMillis(1500)).getVersion());
  }
}
