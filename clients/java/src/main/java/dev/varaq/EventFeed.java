package dev.varaq;

import dev.varaq.v1.GameServiceGrpc;
import dev.varaq.v1.StreamEventsRequest;
import dev.varaq.v1.StreamEventsResponse;
import io.grpc.MethodDescriptor;

/** A game's updates, with no gap or repeat. */
final class EventFeed
    implements Feed<StreamEventsRequest, StreamEventsResponse, StreamEventsResponse> {
  private final StreamEventsRequest.Builder request;
  private int shownVersion;

  EventFeed(StreamEventsRequest.Builder request) {
    this.request = request;
  }

  @Override
  public MethodDescriptor<StreamEventsRequest, StreamEventsResponse> method() {
    return GameServiceGrpc.getStreamEventsMethod();
  }

  @Override
  public StreamEventsRequest request() {
    return request.build();
  }

  @Override
  public StreamEventsResponse newsIn(StreamEventsResponse update) {
    int count = update.getEventsCount();
    int version =
        count > 0 ? update.getEvents(count - 1).getVersion() : update.getState().getVersion();
    if (count == 0 && (version == 0 || version == shownVersion)) {
      return null;
    }
    request.setAfterVersion(version);
    shownVersion = update.getState().getVersion();
    return update;
  }

  @Override
  public boolean isEndless() {
    return false;
  }
}
