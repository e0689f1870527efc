package dev.varaq;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.Context;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;

/** A channel, and the limits on what goes through it. */
final class Connection {
  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

  final Duration silence;
  final Duration timeout;
  private final ManagedChannel channel;
  private final Duration patience;

  Connection(ManagedChannel channel, Duration timeout, Duration patience, Duration silence) {
    this.channel = channel;
    this.timeout = timeout;
    this.patience = patience;
    this.silence = silence;
  }

  <Q, R> R call(MethodDescriptor<Q, R> method, Q request, String credential, Duration wait) {
    Retries retries = newRetries();
    while (true) {
      CallOptions options =
          CallOptions.DEFAULT.withDeadlineAfter(timeout.plus(wait).toNanos(), TimeUnit.NANOSECONDS);
      try {
        return ClientCalls.blockingUnaryCall(as(credential), method, options, request);
      } catch (StatusRuntimeException error) {
        recover(retries, Failures.from(error.getStatus(), error.getTrailers()));
      }
    }
  }

  Channel as(String credential) {
    Metadata headers = new Metadata();
    if (!credential.isEmpty()) {
      headers.put(AUTHORIZATION, "Bearer " + credential);
    }
    return ClientInterceptors.intercept(
        channel, MetadataUtils.newAttachHeadersInterceptor(headers));
  }

  Retries newRetries() {
    return new Retries(patience);
  }

  /** Waits until it is time to try again, or throws. */
  void recover(Retries retries, VaraqException failure) {
    if (channel.isShutdown()) {
      throw new CancellationException("the client is closed");
    }
    if (Thread.currentThread().isInterrupted() || Context.current().isCancelled()) {
      throw new CancellationException("the caller gave up");
    }
    try {
      TimeUnit.NANOSECONDS.sleep(retries.pauseAfter(failure));
    } catch (InterruptedException interruption) {
      throw interrupted();
    }
    // gRPC's own pause between connections grows to two minutes, and has no setting.
    channel.resetConnectBackoff();
  }

  static CancellationException interrupted() {
    Thread.currentThread().interrupt();
    return new CancellationException("the thread was interrupted");
  }

  void close() {
    channel.shutdownNow();
  }
}
