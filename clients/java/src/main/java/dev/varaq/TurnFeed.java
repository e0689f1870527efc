package dev.varaq;

import dev.varaq.v1.GameServiceGrpc;
import dev.varaq.v1.StreamTurnsRequest;
import dev.varaq.v1.StreamTurnsResponse;
import dev.varaq.v1.Turn;
import io.grpc.MethodDescriptor;
import java.util.HashMap;
import java.util.Map;

/** An app's turns, less those that a resumed stream sends again. */
final class TurnFeed implements Feed<StreamTurnsRequest, StreamTurnsResponse, Turn> {
  // A deleted game sends no ending, so the memory of turns needs a bound.
  private static final int MOST_GAMES_REMEMBERED = 100_000;

  private final StreamTurnsRequest request;
  private final Map<String, Integer> seenVersions = new HashMap<>();

  TurnFeed(String playerId) {
    request = StreamTurnsRequest.newBuilder().setPlayerId(playerId).build();
  }

  @Override
  public MethodDescriptor<StreamTurnsRequest, StreamTurnsResponse> method() {
    return GameServiceGrpc.getStreamTurnsMethod();
  }

  @Override
  public StreamTurnsRequest request() {
    return request;
  }

  @Override
  public Turn newsIn(StreamTurnsResponse message) {
    Turn turn = message.getTurn();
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
