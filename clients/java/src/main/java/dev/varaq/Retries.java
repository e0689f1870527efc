package dev.varaq;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Allows attempts for a time, from the first failure in a row. Times are in nanoseconds. */
final class Retries {
  private static final long FIRST_PAUSE = TimeUnit.MILLISECONDS.toNanos(50);
  private static final long LONGEST_PAUSE = TimeUnit.SECONDS.toNanos(2);

  private final Duration patience;
  private boolean isFailing;
  private long failingSince;
  private long ceiling;

  Retries(Duration patience) {
    this.patience = patience;
  }

  void reset() {
    isFailing = false;
  }

  /** How long to wait before trying again. Throws the failure if there is no point. */
  long pauseAfter(VaraqException failure) {
    long now = System.nanoTime();
    if (!isFailing) {
      isFailing = true;
      failingSince = now;
      ceiling = FIRST_PAUSE;
    }
    // Jitter keeps the clients of a server that has died from all returning at once.
    long pause =
        failure.getRetryAfter().toNanos()
            + ThreadLocalRandom.current().nextLong(ceiling / 4, ceiling);
    ceiling = Math.min(2 * ceiling, LONGEST_PAUSE);
    if (!isWorthRetrying(failure)
        || Duration.ofNanos(now - failingSince + pause).compareTo(patience) > 0) {
      throw failure;
    }
    return pause;
  }

  private static boolean isWorthRetrying(VaraqException failure) {
    // Waiting out the chat's pace would keep the caller from its moves.
    return failure instanceof VaraqException.Unavailable
        || (failure instanceof VaraqException.RateLimited
            && !failure.getRule().equals("chat_pace"));
  }
}
