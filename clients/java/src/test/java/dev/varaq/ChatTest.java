package dev.varaq;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.varaq.VaraqException.ChatOff;
import dev.varaq.VaraqException.RateLimited;
import dev.varaq.v1.PlayOpen;
import dev.varaq.v1.PlayResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ChatTest extends WithServer {
  @AutoClose private final Proxy proxy = new Proxy(server.port());

  ChatTest() throws IOException {}

  @Test
  void chatBySingleCalls() {
    assertThrows(ChatOff.class, () -> create(pasur("")).asSeat(0).say("hi"));
    Game owner = create(chatty());
    for (int i = 0; i < Game.REACTIONS.size(); i++) {
      String reaction = Game.REACTIONS.get(i);
      assertEquals(reaction, owner.asSeat(i % 2).react(reaction).getReaction());
    }
    assertEquals(List.of("hurry", "good_game"), contents(owner.messages(8)));
  }

  @Test
  void aWaitForMessagesMayOutlastTheTimeout() {
    Game owner = create(chatty());
    var hasty =
        connect(to(server.address()).timeout(Duration.ofSeconds(1)).patience(Duration.ZERO));
    CompletableFuture.delayedExecutor(1500, TimeUnit.MILLISECONDS)
        .execute(() -> owner.asSeat(1).say("سلام"));
    assertEquals(
        List.of("سلام"), contents(hasty.gameById(owner.getId()).messages(0, Game.LONGEST_WAIT)));
  }

  @Test
  void aSixthMessageIsRefusedWithNoRetry() {
    Game seat = create(chatty()).asSeat(0);
    try (var stream = seat.connect()) {
      for (int number = 1; number <= 5; number++) {
        assertEquals(number, stream.react("wow").getMessageNumber());
      }
      assertEquals(
          "chat_pace", assertThrows(RateLimited.class, () -> stream.say("more")).getRule());
      assertFalse(assertThrows(RateLimited.class, () -> seat.say("more")).getRetryAfter().isZero());
      assertEquals(2, stream.move("resign").getVersion());
    }
  }

  @Test
  void chatCrossesBreaksWithNoGapOrRepeat() {
    Game owner = create(chatty());
    Game other = owner.asSeat(1);
    other.say("skipped");
    other.say("earlier");
    var afterTheFirst = PlayOpen.newBuilder().setAfterMessage(1).build();
    try (var stream = loggedSeat(proxy.address(), owner).connect(afterTheFirst)) {
      proxy.loseNextRequest("request lost");
      assertEquals(3, stream.say("request lost").getMessageNumber());
      proxy.loseNextReplyTo("answer lost");
      assertEquals(4, stream.say("answer lost").getMessageNumber());
      assertEquals(2, proxy.requestsLost.get() + proxy.repliesLost.get());
      proxy.goSilent();
      other.say("in the break");
      proxy.cut();

      var said = new ArrayList<String>();
      readUntil(
          stream,
          update ->
              said.addAll(contents(update.getMessagesList())) && said.contains("in the break"));
      assertEquals(List.of("earlier", "request lost", "answer lost", "in the break"), said);
    }
  }

  @Test
  void presenceFollowsASeatsStream() {
    Game owner = create(pasur(""));
    try (var watcher = owner.connect()) {
      assertEquals(List.of(false, false), watcher.presence());
      awaitPresence(owner, watcher, List.of(false, false));
      var seat = client.game(owner.issueSeatToken(1)).connect();
      awaitPresence(owner, watcher, List.of(false, true));
      seat.close();
      awaitPresence(owner, watcher, List.of(false, false));
    }
  }

  @Test
  void aStreamOutlastsItsGameAndOffersTheRematchOnce() {
    Game owner = create(chatty());
    try (var stream = loggedSeat(proxy.address(), owner).connect()) {
      stream.move("resign");
      readUntil(stream, update -> VaraqClient.hasEnded(update.getState()));
      assertEquals("", stream.nextGameId());

      String id = owner.asSeat(1).rematch().getGameId();
      PlayResponse offer = readUntil(stream, update -> update.getNextGameId().equals(id));
      assertEquals(id, offer.getState().getNextGameId());
      assertEquals(id, stream.state().getNextGameId());

      proxy.cut();
      stream.react("good_game");
      PlayResponse next = stream.iterator().next();
      assertEquals(List.of("good_game"), contents(next.getMessagesList()));
      assertEquals(
          PlayResponse.getDefaultInstance(),
          next.toBuilder().clearMessages().clearAnswer().build());
      assertEquals(id, stream.nextGameId());
    }
  }

  private static void awaitPresence(Game game, PlayStream stream, List<Boolean> wanted) {
    readUntil(stream, update -> update.getPresence().getConnectedList().equals(wanted));
    assertEquals(wanted, stream.presence());
    assertEquals(wanted, game.presence());
  }
}
