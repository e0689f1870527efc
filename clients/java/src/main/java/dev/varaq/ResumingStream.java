package dev.varaq;

import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Reads a feed, and opens it again whenever it breaks or falls silent. */
final class ResumingStream<R, T> implements Subscription<T>, Iterator<T> {
  private final Connection connection;
  private final String credential;
  private final Feed<R, T> feed;
  private final Retries retries;
  private BlockingClientCall<?, R> call;
  private volatile boolean isClosed;
  private T unread;

  ResumingStream(Connection connection, String credential, Feed<R, T> feed) {
    this.connection = connection;
    this.credential = credential;
    this.feed = feed;
    this.retries = connection.newRetries();
  }

  @Override
  public Iterator<T> iterator() {
    return this;
  }

  @Override
  public boolean hasNext() {
    while (unread == null && !isClosed) {
      try {
        unread = receive();
      } catch (StatusException error) {
        hangUp();
        if (!isClosed) {
          connection.recover(retries, Failures.from(error.getStatus(), error.getTrailers()));
        }
      } catch (InterruptedException interruption) {
        hangUp();
        throw Connection.interrupted();
      }
    }
    return unread != null;
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    T item = unread;
    unread = null;
    return item;
  }

  @Override
  public synchronized void close() {
    isClosed = true;
    hangUp();
  }

  private T receive() throws StatusException, InterruptedException {
    R message;
    try {
      message = openCall().read(connection.silence.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException silence) {
      throw unavailable("the stream was silent for " + connection.silence.toMillis() + " ms");
    }
    if (message != null) {
      retries.reset();
      return feed.newsIn(message);
    }
    if (feed.isEndless()) {
      throw unavailable("the stream ended early");
    }
    close();
    return null;
  }

  private synchronized BlockingClientCall<?, R> openCall() throws StatusException {
    if (isClosed) {
      throw Status.CANCELLED.asException();
    }
    if (call == null) {
      call = feed.open(connection.as(credential));
    }
    return call;
  }

  /** Ends the present call. The next read opens another. */
  synchronized void hangUp() {
    if (call != null) {
      feed.onHangUp();
      call.cancel("the client hung up", null);
      call = null;
    }
  }

  private static StatusException unavailable(String description) {
    return Status.UNAVAILABLE.withDescription(description).asException();
  }
}
