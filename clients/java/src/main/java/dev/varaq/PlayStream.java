package dev.varaq;

import dev.varaq.v1.PlayAnswer;
import dev.varaq.v1.PlayMove;
import dev.varaq.v1.PlayOpen;
import dev.varaq.v1.PlayRequest;
import dev.varaq.v1.PlayResponse;
import dev.varaq.v1.State;
import dev.varaq.v1.SubmitMoveRequest;
import dev.varaq.v1.SubmitMoveResponse;
import io.grpc.Context;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/**
 * A game's updates and a seat's moves, on one connection that resumes when it breaks. One thread
 * reads the updates, which have no gap or repeat. Any thread may move, the reader too.
 */
public final class PlayStream implements Subscription<PlayResponse> {
  // With this many updates unread, the stream hangs up until its reader has caught up.
  private static final int MOST_UNREAD = 256;

  private final Game game;
  private final Questions questions;
  private final ResumingStream<PlayResponse, PlayResponse> source;
  private final Context context = Context.current();
  private final Iterator<PlayResponse> updates = new Successors<>(previous -> take());

  private final Object lock = new Object();
  private final Queue<PlayResponse> unread = new ArrayDeque<>();
  private State state = State.getDefaultInstance();
  private Phase phase;
  private RuntimeException failure;

  private enum Phase {
    RECEIVING,
    STALLED,
    ENDED,
    CLOSED
  }

  private PlayStream(Game game, Connection connection, String credential, PlayOpen.Builder open) {
    this.game = game;
    questions = new Questions(connection);
    source = new ResumingStream<>(connection, credential, new PlayFeed(open, questions));
  }

  static PlayStream open(
      Game game, Connection connection, String credential, PlayOpen.Builder open) {
    PlayStream stream = new PlayStream(game, connection, credential, open);
    try {
      stream.awaitFirstState();
      return stream;
    } catch (RuntimeException error) {
      stream.close();
      throw error;
    }
  }

  @Override
  public Iterator<PlayResponse> iterator() {
    return updates;
  }

  /** The latest state received, which may be ahead of the updates that have been read. */
  public State state() {
    synchronized (lock) {
      return state;
    }
  }

  /** Makes a move, exactly once. A refusal is thrown, and leaves the stream open. */
  public PlayAnswer move(String move) {
    return move(PlayMove.newBuilder().setMove(move).build());
  }

  /** Like {@link #move(String)}, but refused if the seat's turn at that version has passed. */
  public PlayAnswer move(String move, int expectedVersion) {
    return move(PlayMove.newBuilder().setMove(move).setExpectedVersion(expectedVersion).build());
  }

  /** Like {@link #move(String)}, with an expected version or a request id of your own. */
  public PlayAnswer move(PlayMove move) {
    PlayMove named = move.toBuilder().setRequestId(Requests.idOrNew(move.getRequestId())).build();
    PlayAnswer answer = questions.ask(PlayRequest.newBuilder().setMove(named).build());
    return answer != null ? answer : submit(named);
  }

  /**
   * Ends the stream, from any thread. The reader's loop ends with no error, and moves are
   * cancelled.
   */
  @Override
  public void close() {
    end(Phase.CLOSED, null);
  }

  /** Makes a move, or learns what became of it, when the stream is over or stalled. */
  private PlayAnswer submit(PlayMove move) {
    synchronized (lock) {
      if (phase == Phase.CLOSED) {
        throw new CancellationException("the stream is closed");
      }
      throwAnyFailure();
    }
    SubmitMoveRequest.Builder request =
        SubmitMoveRequest.newBuilder().setMove(move.getMove()).setRequestId(move.getRequestId());
    if (move.hasExpectedVersion()) {
      request.setExpectedVersion(move.getExpectedVersion());
    }
    SubmitMoveResponse reply = game.move(request.build());
    remember(reply.getState());
    return PlayAnswer.newBuilder()
        .setRequestId(move.getRequestId())
        .setMove(reply.getMove())
        .setVersion(reply.getVersion())
        .build();
  }

  private void awaitFirstState() {
    synchronized (lock) {
      startReceiving();
      await(() -> state.getVersion() > 0);
      if (state.getVersion() == 0) {
        throwAnyFailure();
      }
    }
  }

  /** The next update, or null at the end. */
  private PlayResponse take() {
    synchronized (lock) {
      if (phase == Phase.STALLED && unread.isEmpty()) {
        startReceiving();
      }
      await(() -> !unread.isEmpty());
      if (phase == Phase.CLOSED) {
        return null;
      }
      if (unread.isEmpty()) {
        throwAnyFailure();
      }
      return unread.poll();
    }
  }

  private void await(BooleanSupplier isReady) {
    try {
      while (phase == Phase.RECEIVING && !isReady.getAsBoolean()) {
        lock.wait();
      }
    } catch (InterruptedException interruption) {
      throw Connection.interrupted();
    }
  }

  private void throwAnyFailure() {
    if (failure != null) {
      throw failure;
    }
  }

  private void startReceiving() {
    phase = Phase.RECEIVING;
    Thread receiver = new Thread(context.wrap(this::receive), "varaq-play-" + game.getId());
    receiver.setDaemon(true);
    receiver.start();
  }

  private void receive() {
    try {
      for (PlayResponse update : source) {
        if (!offer(update)) {
          return;
        }
      }
      end(Phase.ENDED, null);
    } catch (RuntimeException error) {
      end(Phase.ENDED, error);
    } catch (Error error) {
      end(Phase.ENDED, new IllegalStateException(error));
    }
  }

  /** Passes an update on, and says whether there is room for another. */
  private boolean offer(PlayResponse update) {
    synchronized (lock) {
      remember(update.getState());
      if (update.hasAnswer()) {
        questions.settle(update.getAnswer());
      }
      unread.add(update);
      if (unread.size() >= MOST_UNREAD && phase == Phase.RECEIVING) {
        phase = Phase.STALLED;
        source.hangUp();
        questions.turnAway();
      }
      lock.notifyAll();
      return phase == Phase.RECEIVING;
    }
  }

  private void remember(State received) {
    synchronized (lock) {
      if (received.getVersion() >= state.getVersion()) {
        state = received;
      }
    }
  }

  private void end(Phase last, RuntimeException error) {
    synchronized (lock) {
      if (phase != Phase.CLOSED) {
        phase = last;
        failure = error;
      }
      source.close();
      questions.turnAway();
      lock.notifyAll();
    }
  }
}
