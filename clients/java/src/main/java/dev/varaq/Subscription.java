package dev.varaq;

import java.io.Closeable;

/**
 * A stream that resumes when it breaks, and hides keep-alives. It opens when it is first read. One
 * thread reads it, and a second loop goes on where the first stopped.
 */
public interface Subscription<T> extends Iterable<T>, Closeable {
  /** Ends the stream, from any thread. The reader's loop then ends with no error. */
  @Override
  void close();
}
