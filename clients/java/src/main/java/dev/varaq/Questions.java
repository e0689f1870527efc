package dev.varaq;

import dev.varaq.v1.PlayAnswer;
import dev.varaq.v1.PlayRequest;
import io.grpc.ClientCall;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A play stream's unanswered requests, of any kind. Each is sent again on the next call. */
final class Questions {
  // The service ends a play stream that brings it a larger request.
  private static final int LARGEST_REQUEST = 256 << 10;

  private final Connection connection;
  private final Queue<Question> unanswered = new ArrayDeque<>();
  private ClientCall<PlayRequest, ?> call;
  private boolean isTurningAway;

  Questions(Connection connection) {
    this.connection = connection;
  }

  /** The answer, with the retries of a unary call, or null if no call will carry the request. */
  PlayAnswer ask(PlayRequest request) {
    if (request.getSerializedSize() > LARGEST_REQUEST) {
      throw Failures.tooLarge("a request may be 256 KiB at most");
    }
    Retries retries = connection.newRetries();
    while (true) {
      VaraqException failure;
      try {
        PlayAnswer answer = attempt(request);
        if (answer == null || !answer.hasError()) {
          return answer;
        }
        failure = Failures.from(answer.getError());
      } catch (TimeoutException overdue) {
        failure =
            Failures.unavailable("no answer came in " + connection.timeout.toMillis() + " ms");
      }
      connection.recover(retries, failure);
    }
  }

  /** Gives an answer to the oldest request that has none. */
  synchronized void settle(PlayAnswer answer) {
    Question oldest = unanswered.poll();
    if (oldest != null) {
      oldest.answer.complete(answer);
    }
  }

  synchronized void sendOn(ClientCall<PlayRequest, ?> opened) {
    call = opened;
    isTurningAway = false;
    unanswered.removeIf(question -> question.answer.isCancelled());
    unanswered.forEach(question -> call.sendMessage(question.request));
  }

  /** Keeps requests for the next call. */
  synchronized void hold() {
    call = null;
  }

  /** Answers every request with null, until there is a call again. */
  synchronized void turnAway() {
    isTurningAway = true;
    unanswered.forEach(question -> question.answer.complete(null));
    unanswered.clear();
  }

  private PlayAnswer attempt(PlayRequest request) throws TimeoutException {
    CompletableFuture<PlayAnswer> answer = send(request);
    try {
      return answer.get(connection.timeout.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException overdue) {
      breakCall();
      throw overdue;
    } catch (InterruptedException interruption) {
      throw Connection.interrupted();
    } catch (ExecutionException impossible) {
      throw new AssertionError(impossible);
    } finally {
      // It keeps its place, since its answer may still come, but it is not sent again.
      answer.cancel(false);
    }
  }

  private synchronized CompletableFuture<PlayAnswer> send(PlayRequest request) {
    if (isTurningAway) {
      return CompletableFuture.completedFuture(null);
    }
    Question question = new Question(request);
    unanswered.add(question);
    if (call != null) {
      call.sendMessage(request);
    }
    return question.answer;
  }

  private synchronized void breakCall() {
    if (call != null) {
      call.cancel("an answer is overdue", null);
      call = null;
    }
  }

  private static final class Question {
    final PlayRequest request;
    final CompletableFuture<PlayAnswer> answer = new CompletableFuture<>();

    Question(PlayRequest request) {
      this.request = request;
    }
  }
}
