package dev.varaq;

import java.io.Closeable;

/**
 * A stream that resumes when it breaks, and hides keep-alives. One thread reads it, and a second
 * loop goes on where the first stopped. Except for a {@link PlayStream}, it opens when it is first
 * read.
 */
public interface Subscription<T> extends Iterable<T>, Closeable {
  /** Ends the stream, from any thread. The reader's loop then ends with no error. */
  @Override
  void close();
}
