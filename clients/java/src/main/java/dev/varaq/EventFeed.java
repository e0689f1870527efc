package dev.varaq;

import dev.varaq.v1.GameServiceGrpc;
import dev.varaq.v1.StreamEventsRequest;
import dev.varaq.v1.StreamEventsResponse;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.stub.BlockingClientCall;
import io.grpc.stub.ClientCalls;

/** A game's updates, with no gap or repeat. */
final class EventFeed implements Feed<StreamEventsResponse, StreamEventsResponse> {
  private final StreamEventsRequest.Builder request;
  private final Position position;

  EventFeed(StreamEventsRequest.Builder request) {
    this.request = request;
    position = new Position(request::setAfterVersion);
  }

  @Override
  public BlockingClientCall<?, StreamEventsResponse> open(Channel channel) {
    return ClientCalls.blockingV2ServerStreamingCall(
        channel, GameServiceGrpc.getStreamEventsMethod(), CallOptions.DEFAULT, request.build());
  }

  @Override
  public StreamEventsResponse newsIn(StreamEventsResponse update) {
    return position.advance(update.getEventsList(), update.getState()) ? update : null;
  }

  @Override
  public boolean isEndless() {
    return false;
  }
}
