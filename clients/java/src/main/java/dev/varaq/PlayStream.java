package dev.varaq;

import dev.varaq.v1.PlayAnswer;
import dev.varaq.v1.PlayMove;
import dev.varaq.v1.PlayOpen;
import dev.varaq.v1.PlayRequest;
import dev.varaq.v1.PlayResponse;
import dev.varaq.v1.PlaySay;
import dev.varaq.v1.SendMessageRequest;
import dev.varaq.v1.State;
import dev.varaq.v1.SubmitMoveRequest;
import dev.varaq.v1.SubmitMoveResponse;
import io.grpc.Context;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/**
 * A game's updates and a seat's moves and chat, on one connection that resumes when it breaks. One
 * thread reads the updates, which have no gap or repeat, and go on for five minutes after the
 * game's end. Any thread may move or speak, the reader too.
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
  private List<Boolean> presence = Collections.emptyList();
  private String nextGameId = "";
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

  /** The latest word on whether each seat's own token has a stream open. */
  public List<Boolean> presence() {
    synchronized (lock) {
      return presence;
    }
  }

  /** The rematch's id, or "" until one is opened. {@link Game#rematch} gets a token for it. */
  public String nextGameId() {
    synchronized (lock) {
      return nextGameId;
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
    PlayAnswer answer = ask(PlayRequest.newBuilder().setMove(named));
    return answer != null ? answer : submit(named);
  }

  /** Sends a chat text, exactly once. A refusal is thrown, and leaves the stream open. */
  public PlayAnswer say(String text) {
    return sendMessage(
        PlaySay.newBuilder().setText(text), SendMessageRequest.newBuilder().setText(text));
  }

  /** Like {@link #say}, for one of {@link Game#REACTIONS}. */
  public PlayAnswer react(String reaction) {
    return sendMessage(
        PlaySay.newBuilder().setReaction(reaction),
        SendMessageRequest.newBuilder().setReaction(reaction));
  }

  /**
   * Ends the stream, from any thread. The reader's loop ends with no error, and requests are
   * cancelled.
   */
  @Override
  public void close() {
    end(Phase.CLOSED, null);
  }

  /** The answer, or null if the stream is over or stalled, so the request needs a unary call. */
  private PlayAnswer ask(PlayRequest.Builder request) {
    PlayAnswer answer = questions.ask(request.build());
    if (answer == null) {
      synchronized (lock) {
        if (phase == Phase.CLOSED) {
          throw new CancellationException("the stream is closed");
        }
        throwAnyFailure();
      }
    }
    return answer;
  }

  /** It is given one message, in the form of each route. */
  private PlayAnswer sendMessage(PlaySay.Builder say, SendMessageRequest.Builder unary) {
    String id = Requests.newId();
    PlayAnswer answer = ask(PlayRequest.newBuilder().setSay(say.setRequestId(id)));
    if (answer != null) {
      return answer;
    }
    int number = game.sendMessage(unary, id).getNumber();
    return PlayAnswer.newBuilder().setRequestId(id).setMessageNumber(number).build();
  }

  /** Makes a move by a unary call, or learns what became of it. */
  private PlayAnswer submit(PlayMove move) {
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
      if (update.hasPresence()) {
        presence = update.getPresence().getConnectedList();
      }
      if (!update.getNextGameId().isEmpty()) {
        nextGameId = update.getNextGameId();
      }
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
