package dev.varaq;

import dev.varaq.v1.ChatMessage;
import dev.varaq.v1.GameServiceGrpc;
import dev.varaq.v1.PlayOpen;
import dev.varaq.v1.PlayRequest;
import dev.varaq.v1.PlayResponse;
import dev.varaq.v1.Presence;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ClientInterceptors;
import io.grpc.MethodDescriptor;
import io.grpc.stub.BlockingClientCall;
import io.grpc.stub.ClientCalls;

/**
 * A play stream's messages, with no gap or repeat. Each of its calls also carries the questions.
 */
final class PlayFeed implements Feed<PlayResponse, PlayResponse> {
  private final PlayOpen.Builder open;
  private final Position position;
  private final Questions questions;
  private Presence shownPresence = Presence.getDefaultInstance();
  private boolean hasShownRematch;

  PlayFeed(PlayOpen.Builder open, Questions questions) {
    this.open = open;
    this.questions = questions;
    position = new Position(open::setAfterVersion);
  }

  @Override
  public BlockingClientCall<?, PlayResponse> open(Channel channel) {
    Tap tap = new Tap();
    BlockingClientCall<?, PlayResponse> responses =
        ClientCalls.blockingBidiStreamingCall(
            ClientInterceptors.intercept(channel, tap),
            GameServiceGrpc.getPlayMethod(),
            CallOptions.DEFAULT);
    tap.call.sendMessage(PlayRequest.newBuilder().setOpen(open).build());
    questions.sendOn(tap.call);
    return responses;
  }

  @Override
  public void onHangUp() {
    questions.hold();
  }

  @Override
  public PlayResponse newsIn(PlayResponse message) {
    PlayResponse.Builder unseen = message.toBuilder();
    boolean hasAdvanced = position.advance(message.getEventsList(), message.getState());
    if (!hasShownRematch && !message.getNextGameId().isEmpty()) {
      // A rematch changes the state, but makes no version.
      hasShownRematch = true;
    } else {
      unseen.clearNextGameId();
      if (!hasAdvanced) {
        unseen.clearState();
      }
    }
    if (message.getPresence().equals(shownPresence)) {
      unseen.clearPresence();
    } else if (message.hasPresence()) {
      shownPresence = message.getPresence();
    }
    for (ChatMessage said : message.getMessagesList()) {
      open.setAfterMessage(said.getNumber());
    }
    PlayResponse news = unseen.build();
    return news.getSerializedSize() == 0 ? null : news;
  }

  @Override
  public boolean isEndless() {
    return false;
  }

  /** Gets at the call beneath a blocking one, on which sending never blocks. */
  private static final class Tap implements ClientInterceptor {
    ClientCall<PlayRequest, ?> call;

    @Override
    @SuppressWarnings("unchecked") // it sees no method but Play
    public <Q, R> ClientCall<Q, R> interceptCall(
        MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
      ClientCall<Q, R> made = next.newCall(method, options);
      call = (ClientCall<PlayRequest, ?>) made;
      return made;
    }
  }
}
