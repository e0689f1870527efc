package dev.varaq;

import io.grpc.MethodDescriptor;

/** What is particular to one streaming method: where it resumes, and which messages are news. */
interface Feed<Q, R, T> {
  MethodDescriptor<Q, R> method();

  /** The request that goes on from what has been received. */
  Q request();

  /** What to hand to the reader, or null for a keep-alive or a repeat. */
  T newsIn(R message);

  /** Whether a stream that ends with OK must be opened again. */
  boolean isEndless();
}
