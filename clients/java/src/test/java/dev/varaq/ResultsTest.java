package dev.varaq;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.varaq.VaraqException.CursorExpired;
import dev.varaq.v1.Ending;
import dev.varaq.v1.ListResultsRequest;
import dev.varaq.v1.Turn;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsTest extends WithServer {
  @Test
  void followingTheCursorYieldsEachResultOnce() {
    var request = fromNowOn(client).setPageSize(2);
    var ended = new ArrayList<String>();
    for (int i = 0; i < 5; i++) {
      ended.add(endLobby(client));
    }
    var listed = new ArrayList<String>();
    for (int size : List.of(2, 2, 1, 0)) {
      var page = client.results(request.build());
      assertEquals(size, page.getResultsCount());
      page.getResultsList().forEach(result -> listed.add(result.getGameId()));
      request.setAfter(page.getCursor());
    }
    assertEquals(ended.stream().sorted().toList(), listed.stream().sorted().toList());
  }

  @Test
  void aWaitForResultsOutlastsTheTimeoutAndEndsWithAResult() {
    Game game = lobby(client);
    var request = fromNowOn(client).setWait(Requests.toProto(Duration.ofMillis(2500)));
    var timeout = Duration.ofSeconds(2);
    var hasty = connect(to(server.address()).timeout(timeout).patience(Duration.ZERO));
    long began = System.nanoTime();
    assertEquals(0, hasty.results(request.build()).getResultsCount());
    assertTrue(System.nanoTime() - began > timeout.toNanos());

    request.setWait(Requests.toProto(Game.LONGEST_WAIT));
    CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS).execute(game::abandon);
    assertEquals(game.getId(), client.results(request.build()).getResults(0).getGameId());
  }

  @Test
  void endingsThatFallInABreakAllArriveOnceWithTheirResults() throws IOException {
    var missed = new HashMap<String, Ending>();
    Runnable endTwoGames =
        () -> {
          missed.put(endLobby(client), Ending.ENDING_ABANDONED);
          Game deleted = lobby(client);
          deleted.delete();
          missed.put(deleted.getId(), Ending.ENDING_DELETED);
        };
    try (var proxy = new Proxy(server.port());
        var subscription = cutAtFirstCursor(proxy, endTwoGames).turns()) {
      var turns = subscription.iterator();
      var heard = new HashMap<String, Ending>();
      for (Turn turn : List.of(turns.next(), turns.next())) {
        heard.put(turn.getGameId(), turn.getResult().getEnding());
      }
      assertEquals(missed, heard);

      proxy.cut();
      String later = endLobby(client);
      assertEquals(later, turns.next().getResult().getGameId());
    }
  }

  @Test
  void turnsStartAfterAPagesCursorOrATurns() {
    String cursor = fromNowOn(client).getAfter();
    for (int i = 0; i < 2; i++) {
      String ended = endLobby(client);
      try (var turns = client.turns("sara", cursor)) {
        Turn turn = turns.iterator().next();
        assertEquals(ended, turn.getResult().getGameId());
        cursor = turn.getCursor();
      }
    }
  }

  @Test
  void aCursorThatHasMissedAResultIsRefusedInAStreamToo(@TempDir Path folder) throws Exception {
    try (var forgetful = Server.start(folder, "--result-retention=1s");
        var proxy = new Proxy(forgetful.port())) {
      VaraqClient backEnd = connect(to(forgetful.address()));
      var stale = fromNowOn(backEnd).build();
      Runnable loseAResult =
          () -> {
            endLobby(backEnd);
            assertThrows(
                CursorExpired.class,
                () -> {
                  while (true) {
                    backEnd.results(stale);
                    Thread.sleep(50);
                  }
                });
          };
      assertThrows(CursorExpired.class, () -> list(cutAtFirstCursor(proxy, loseAResult).turns()));
      assertThrows(CursorExpired.class, () -> list(backEnd.turns("", stale.getAfter())));
    }
  }

  /** A lobby awaits no move, so its ending is the only turn that it sends. */
  private static Game lobby(VaraqClient app) {
    return app.gameById(app.createGame(pasur("sara").setLobby(true).build()).getGameId());
  }

  private static String endLobby(VaraqClient app) {
    return lobby(app).abandon().getGameId();
  }

  private static ListResultsRequest.Builder fromNowOn(VaraqClient app) {
    var everything = app.results(ListResultsRequest.newBuilder().setPageSize(1000).build());
    return ListResultsRequest.newBuilder().setAfter(everything.getCursor());
  }

  /** A client that is cut off once its stream has a cursor and no turn. */
  private VaraqClient cutAtFirstCursor(Proxy proxy, Runnable meanwhile) {
    var isFirst = new AtomicBoolean(true);
    var tap =
        new Tap(
            () -> {
              if (isFirst.getAndSet(false)) {
                proxy.cut();
                meanwhile.run();
              }
            });
    return connect(to(proxy.address()).customizeChannel(channel -> channel.intercept(tap)));
  }

  private record Tap(Runnable afterMessage) implements ClientInterceptor {
    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(
        MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
      return new SimpleForwardingClientCall<>(next.newCall(method, options)) {
        @Override
        public void start(Listener<R> listener, Metadata headers) {
          super.start(
              new SimpleForwardingClientCallListener<>(listener) {
                @Override
                public void onMessage(R message) {
                  super.onMessage(message);
                  afterMessage.run();
                }
              },
              headers);
        }
      };
    }
  }
}
