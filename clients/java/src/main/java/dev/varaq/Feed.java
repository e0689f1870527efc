package dev.varaq;

import io.grpc.Channel;
import io.grpc.stub.BlockingClientCall;

/** What is particular to one streaming method: where it resumes, and which messages are news. */
interface Feed<R, T> {
  /** Starts a call that goes on from what has been received. It must not block. */
  BlockingClientCall<?, R> open(Channel channel);

  /** Comes just before the call is cancelled. */
  default void onHangUp() {}

  /** What to hand to the reader, or null for a keep-alive or a repeat. */
  T newsIn(R message);

  /** Whether a stream that ends with OK must be opened again. */
  boolean isEndless();
}
