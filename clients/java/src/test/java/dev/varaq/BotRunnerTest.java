package dev.varaq;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.varaq.v1.Clock;
import dev.varaq.v1.Effect;
import dev.varaq.v1.GameStatus;
import dev.varaq.v1.State;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

class BotRunnerTest extends WithServer {
  @Test
  void itSitsOutAPause() {
    Game owner = create(pasurAgainstABot());
    int turns =
        play(
            owner.asSeat(0),
            turn -> {
              if (turn == 3) {
                owner.pause();
                soon(owner::resume);
              }
            });
    // The refused turn comes again, unless the move was so slow that it missed the pause.
    assertTrue(turns == 25 || turns == 24, turns + " turns");
  }

  @Test
  void chatAndPresenceGiveItNoSecondTurn() {
    Game owner = create(chatty());
    Game other = client.game(owner.issueSeatToken(1));
    int turns =
        play(
            owner.asSeat(0),
            turn -> {
              other.connect().say("your turn");
              soon(() -> other.move("resign"));
            });
    assertEquals(1, turns);
  }

  @Test
  void itTakesBackASeatThatIsAwayAtTheStart() {
    Game owner = create(pasurAgainstABot().setStandIns(true));
    owner.asSeat(0).leave();
    assertEquals(24, play(loggedSeat(server.address(), owner), turn -> {}));
    assertEquals(List.of("Play", "ReturnToGame"), calls);
  }

  /** With its only client away the table stands still, so nothing but the event tells the bot. */
  @Test
  void itReturnsOnceForEachTimeout() {
    var clock =
        Clock.newBuilder().setTurn(Requests.toProto(Duration.ofSeconds(1))).setMaxTimeouts(1);
    Game owner = create(pasurAgainstABot().setStandIns(true).setClock(clock));
    try (var watcher = owner.connect()) {
      play(
          loggedSeat(server.address(), owner),
          turn -> {
            if (turn <= 2) {
              readUntil(
                  watcher, update -> update.hasState() && update.getState().getSeats(0).getAway());
            }
          });
    }
    long absences =
        list(owner.events(0)).stream()
            .flatMap(event -> event.getEffectsList().stream())
            .filter(Effect::hasSeatWentAway)
            .count();
    assertEquals(absences, Collections.frequency(calls, "ReturnToGame"));
  }

  @Test
  void itMayLoseARaceToItsStandIn() {
    Game owner = create(pasur("").setStandIns(true));
    var opponent = CompletableFuture.runAsync(() -> play(owner.asSeat(1), turn -> {}));
    try (var watcher = owner.connect()) {
      play(
          owner.asSeat(0),
          turn -> {
            if (turn == 1) {
              owner.asSeat(0).leave();
              readUntil(watcher, update -> update.getState().getVersion() > 2);
            }
          });
    }
    opponent.join();
  }

  @Test
  void itStartsAfreshWhenItsMoveIsAheadOfRedis() {
    Game owner = create(pasurAgainstABot());
    int turns =
        play(
            owner.asSeat(0),
            turn -> {
              if (turn == 3) {
                server.save(owner);
              } else if (turn == 5) {
                server.rewind(owner);
              }
            });
    assertEquals(24 + 3, turns);
  }

  @Test
  void itStartsAfreshWhenItResumesAheadOfRedis() throws IOException {
    Game owner = create(pasurAgainstABot());
    server.save(owner);
    try (var proxy = new Proxy(server.port())) {
      int turns =
          play(
              loggedSeat(proxy.address(), owner),
              turn -> {
                if (turn == 3) {
                  proxy.goSilent();
                  server.rewind(owner);
                  proxy.cut();
                }
              });
      // The server may show a lost version again before it notices.
      assertTrue(turns >= 24 + 3, turns + " turns");
    }
  }

  @Test
  void itStartsAfreshWhenItsStreamIsRewound() {
    Game owner = create(pasur(""));
    server.save(owner);
    var failover =
        CompletableFuture.runAsync(
            () -> {
              owner.asSeat(1).awaitTurn(Game.LONGEST_WAIT);
              server.rewind(owner);
              server.cutSubscriptions();
            });
    int turns =
        play(
            owner.asSeat(0),
            turn -> {
              if (turn == 2) {
                owner.asSeat(1).move("resign");
              }
            });
    failover.join();
    assertEquals(2, turns);
  }

  /** Plays to the end, doing something before each move. Returns how many turns were offered. */
  private static int play(Game seat, IntConsumer before) {
    var turns = new AtomicInteger();
    State end =
        seat.play(
            state -> {
              before.accept(turns.incrementAndGet());
              return state.getLegalMoves(0);
            });
    assertEquals(GameStatus.GAME_STATUS_FINISHED, end.getStatus());
    return turns.get();
  }
}
