package dev.varaq;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.varaq.VaraqException.GameOver;
import dev.varaq.VaraqException.IllegalMove;
import dev.varaq.VaraqException.NotFound;
import dev.varaq.VaraqException.StaleVersion;
import dev.varaq.VaraqException.TooLarge;
import dev.varaq.VaraqException.Unavailable;
import dev.varaq.VaraqException.UnreadableMove;
import dev.varaq.v1.BotLevel;
import dev.varaq.v1.Chat;
import dev.varaq.v1.CreateGameRequest;
import dev.varaq.v1.Event;
import dev.varaq.v1.GameStatus;
import dev.varaq.v1.HeartsRules;
import dev.varaq.v1.KlondikeRules;
import dev.varaq.v1.PlayMove;
import dev.varaq.v1.PlayOpen;
import dev.varaq.v1.PlayResponse;
import dev.varaq.v1.Rules;
import dev.varaq.v1.SeatRequest;
import dev.varaq.v1.State;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayStreamTest extends WithServer {
  private static final PlayOpen FROM_THE_START = PlayOpen.newBuilder().setAfterVersion(0).build();

  @AutoClose private final Proxy proxy = new Proxy(server.port());

  PlayStreamTest() throws IOException {}

  @Test
  void aBotPlaysAWholeGameOnOneCall() {
    Game seat = loggedSeat(server.address(), create(pasurAgainstABot()));
    State end = seat.play(state -> state.getLegalMoves(0));
    assertEquals(GameStatus.GAME_STATUS_FINISHED, end.getStatus());
    assertEquals(List.of("Play"), calls);
    assertEquals(end.getVersion(), seat.play(state -> "resign").getVersion());
  }

  @Test
  void aBotMovesOnceWhereSeatsActAtOnce() {
    Game owner =
        create(
            CreateGameRequest.newBuilder()
                .setRules(Rules.newBuilder().setHearts(HeartsRules.getDefaultInstance()))
                .addAllSeats(Collections.nCopies(3, SeatRequest.getDefaultInstance()))
                .addSeats(SeatRequest.newBuilder().setBot(BotLevel.BOT_LEVEL_RANDOM)));
    // Seat 2 never passes, so seat 0 has one turn, and is sent a second state during it.
    var turns = new AtomicInteger();
    Bot bot =
        state -> {
          if (turns.incrementAndGet() == 1) {
            moveOnce(owner.asSeat(1));
            soon(owner::abandon);
          }
          return state.getLegalMoves(0);
        };
    owner.asSeat(0).play(bot);
    assertEquals(1, turns.get());
  }

  @Test
  void theReaderCanMoveAndARefusalLeavesTheStreamOpen() {
    Game seat = loggedSeat(server.address(), create(pasurAgainstABot()));
    try (var stream = seat.withChoices().connect(FROM_THE_START)) {
      assertEquals(stream.state().getLegalMoves(0), stream.state().getChoices(0).getMove());
      assertEquals(
          "card_not_held", assertThrows(IllegalMove.class, () -> stream.move("jk")).getRule());
      assertThrows(StaleVersion.class, () -> stream.move("resign", 9));

      State end =
          readToTheEnd(
              stream,
              state -> {
                if (state.getLegalMovesCount() > 0) {
                  stream.move(state.getLegalMoves(0), state.getVersion());
                }
              });
      assertEquals(end, stream.state());
      assertEquals(List.of("Play"), calls);
      assertThrows(GameOver.class, () -> stream.move("resign"));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {600, (256 << 10) - 100, 256 << 10, 9 << 20})
  void aRequestThatIsTooLargeLeavesTheStreamOpen(int size) {
    try (var stream = loggedSeat(server.address(), create(chatty())).connect()) {
      assertThrows(TooLarge.class, () -> stream.move("x".repeat(size)));
      assertThrows(TooLarge.class, () -> stream.say("x".repeat(size)));
      assertEquals(2, stream.move("resign").getVersion());
      assertEquals(List.of("Play"), calls);
    }
  }

  @Test
  void movesFromManyThreadsEachGetTheirOwnAnswer() {
    try (var stream = create(pasur("")).asSeat(0).connect(FROM_THE_START)) {
      Runnable mover =
          () -> {
            for (int i = 0; i < 5; i++) {
              assertThrows(IllegalMove.class, () -> stream.move("jk"));
              assertThrows(UnreadableMove.class, () -> stream.move("?"));
            }
          };
      var movers =
          CompletableFuture.allOf(
                  IntStream.range(0, 10)
                      .mapToObj(
                          i -> CompletableFuture.runAsync(mover, task -> new Thread(task).start()))
                      .toArray(CompletableFuture<?>[]::new))
              .whenComplete((done, failure) -> stream.move("resign"));
      assertEquals(2, readToTheEnd(stream, state -> {}).getVersion());
      movers.join();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"request", "answer"})
  void aMoveLostInABreakIsMadeOnce(String lost) {
    Consumer<String> lose =
        lost.equals("request") ? proxy::loseNextRequest : proxy::loseNextReplyTo;
    try (var stream = loggedSeat(proxy.address(), create(pasur(""))).connect(FROM_THE_START)) {
      String move = stream.state().getLegalMoves(0);
      lose.accept("first-move");
      var answer =
          stream.move(PlayMove.newBuilder().setMove(move).setRequestId("first-move").build());
      assertEquals(List.of(move, 2), List.of(answer.getMove(), answer.getVersion()));
      assertFalse(calls.contains("SubmitMove"));

      lose.accept("resign");
      assertEquals(3, stream.move("resign").getVersion());
      assertEquals(3, readToTheEnd(stream, state -> {}).getVersion());
      assertEquals(2, proxy.requestsLost.get() + proxy.repliesLost.get());
    }
  }

  @Test
  void aMoveWithNoAnswerEndsWithPatienceOrAnInterruption() {
    var hasty = connect(to(proxy.address()).timeout(Duration.ofSeconds(2)).patience(Duration.ZERO));
    try (var stream = hasty.gameById(create(pasur("")).getId()).asSeat(0).connect()) {
      proxy.goSilent();
      soon(Thread.currentThread()::interrupt);
      assertThrows(CancellationException.class, () -> stream.move("resign"));
      assertTrue(Thread.interrupted());
      assertThrows(Unavailable.class, () -> stream.move("resign"));
    }
  }

  @Test
  void aReplacedTokenEndsIt() {
    Game owner = create(pasur(""));
    Game seat = client.game(owner.issueSeatToken(0));
    try (var stream = seat.connect()) {
      owner.issueSeatToken(0);
      assertThrows(NotFound.class, () -> list(stream));
      assertThrows(NotFound.class, () -> stream.move("resign"));
    }
    assertThrows(NotFound.class, seat::connect);
  }

  @Test
  void anotherThreadCanCloseItOrItsClient() {
    Game seat = create(pasur("")).asSeat(0);
    var stream = seat.connect();
    soon(stream::close);
    assertTrue(list(stream).size() <= 1);
    assertThrows(CancellationException.class, () -> stream.move("resign"));

    var orphan = seat.connect();
    soon(client::close);
    assertThrows(CancellationException.class, () -> list(orphan));
  }

  @Test
  void anUnreadStreamHangsUpButLosesNothing() {
    Game game =
        create(
            CreateGameRequest.newBuilder()
                .setRules(Rules.newBuilder().setKlondike(KlondikeRules.getDefaultInstance()))
                .addSeats(SeatRequest.getDefaultInstance())
                .setChat(Chat.CHAT_TEXT));
    try (var stream = loggedSeat(server.address(), game).connect(FROM_THE_START)) {
      stream.say("before");
      for (int i = 0; i < 300; i++) {
        String move = stream.state().getLegalMovesList().contains("draw") ? "draw" : "redeal";
        assertEquals(stream.move(move).getVersion(), stream.state().getVersion());
      }
      stream.move("resign");
      assertEquals(2, stream.react("oops").getMessageNumber());
      assertEquals(Set.of("Play", "SubmitMove", "SendMessage"), Set.copyOf(calls));

      var versions = new ArrayList<Integer>();
      var said = new ArrayList<String>();
      readUntil(
          stream,
          update -> {
            update.getEventsList().forEach(event -> versions.add(event.getVersion()));
            said.addAll(contents(update.getMessagesList()));
            return VaraqClient.hasEnded(update.getState());
          });
      assertEquals(IntStream.rangeClosed(1, 302).boxed().toList(), versions);
      assertEquals(List.of("before", "oops"), said);
    }
  }

  @Test
  void aBotOutlastsAKilledServerAndARateLimit(@TempDir Path folder) throws Exception {
    var mortal = new AtomicReference<>(Server.start(folder));
    try {
      String address = mortal.get().address();
      var host = connect(to(address));
      Game game = host.gameById(host.createGame(pasurAgainstABot().build()).getGameId());
      var turns = new AtomicInteger();
      Bot bot =
          state -> {
            if (turns.incrementAndGet() == 5) {
              mortal.set(
                  assertDoesNotThrow(
                      () -> mortal.get().killAndRestart("--rate-limit=10", "--rate-burst=2")));
            }
            return state.getLegalMoves(0);
          };
      assertEquals(
          GameStatus.GAME_STATUS_FINISHED, loggedSeat(address, game).play(bot).getStatus());
      assertEquals(24, turns.get());
      assertEquals(Set.of("Play"), Set.copyOf(calls));
    } finally {
      mortal.get().close();
    }
  }

  /** Shows each state to a function, and checks that every event comes once. */
  private static State readToTheEnd(PlayStream stream, Consumer<State> onState) {
    int version = 0;
    for (PlayResponse update : stream) {
      for (Event event : update.getEventsList()) {
        assertEquals(++version, event.getVersion());
      }
      if (VaraqClient.hasEnded(update.getState())) {
        assertEquals(version, update.getState().getVersion());
        return update.getState();
      }
      onState.accept(update.getState());
    }
    throw new AssertionError("the stream ended before the game");
  }
}
