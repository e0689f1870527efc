package dev.varaq;

import dev.varaq.v1.GameServiceGrpc;
import dev.varaq.v1.StreamTurnsRequest;
import dev.varaq.v1.StreamTurnsResponse;
import dev.varaq.v1.Turn;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.stub.BlockingClientCall;
import io.grpc.stub.ClientCalls;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** An app's turns, resumed from the latest cursor, less those that are then sent again. */
final class TurnFeed implements Feed<StreamTurnsResponse, Turn> {
  // Any number of games may be waiting, so the memory of turns needs a bound.
  private static final int MOST_GAMES_REMEMBERED = 100_000;

  private final String playerId;
  private final Map<String, Integer> seenVersions = new HashMap<>();
  private String after;

  TurnFeed(String playerId, String after) {
    this.playerId = Objects.requireNonNull(playerId);
    this.after = Objects.requireNonNull(after);
  }

  @Override
  public BlockingClientCall<?, StreamTurnsResponse> open(Channel channel) {
    StreamTurnsRequest request =
        StreamTurnsRequest.newBuilder().setPlayerId(playerId).setAfter(after).build();
    return ClientCalls.blockingV2ServerStreamingCall(
        channel, GameServiceGrpc.getStreamTurnsMethod(), CallOptions.DEFAULT, request);
  }

  @Override
  public Turn newsIn(StreamTurnsResponse message) {
    Turn turn = message.getTurn();
    String cursor = message.hasTurn() ? turn.getCursor() : message.getCursor();
    if (!cursor.isEmpty()) {
      after = cursor;
    }
    if (!message.hasTurn() || turn.getVersion() == seenVersions.getOrDefault(turn.getGameId(), 0)) {
      return null;
    }
    if (seenVersions.size() >= MOST_GAMES_REMEMBERED) {
      seenVersions.clear();
    }
    if (turn.getToActCount() == 0) {
      seenVersions.remove(turn.getGameId());
    } else {
      seenVersions.put(turn.getGameId(), turn.getVersion());
    }
    return turn;
  }

  @Override
  public boolean isEndless() {
    return true;
  }
}
