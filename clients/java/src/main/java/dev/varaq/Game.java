package dev.varaq;

import dev.varaq.v1.AbandonGameRequest;
import dev.varaq.v1.BotLevel;
import dev.varaq.v1.ChatMessage;
import dev.varaq.v1.DeleteGameRequest;
import dev.varaq.v1.Event;
import dev.varaq.v1.ExportGameRequest;
import dev.varaq.v1.GameRecord;
import dev.varaq.v1.GameServiceGrpc;
import dev.varaq.v1.GetStateRequest;
import dev.varaq.v1.IssueTokenRequest;
import dev.varaq.v1.JoinGameRequest;
import dev.varaq.v1.JoinGameResponse;
import dev.varaq.v1.LeaveGameRequest;
import dev.varaq.v1.ListEventsRequest;
import dev.varaq.v1.ListEventsResponse;
import dev.varaq.v1.ListMessagesRequest;
import dev.varaq.v1.PauseGameRequest;
import dev.varaq.v1.PlayOpen;
import dev.varaq.v1.RematchGameRequest;
import dev.varaq.v1.RematchGameResponse;
import dev.varaq.v1.ResumeGameRequest;
import dev.varaq.v1.ReturnToGameRequest;
import dev.varaq.v1.SendMessageRequest;
import dev.varaq.v1.StartGameRequest;
import dev.varaq.v1.State;
import dev.varaq.v1.StreamEventsRequest;
import dev.varaq.v1.StreamEventsResponse;
import dev.varaq.v1.SubmitMoveRequest;
import dev.varaq.v1.SubmitMoveResponse;
import dev.varaq.v1.SuggestMoveRequest;
import io.grpc.MethodDescriptor;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;

/** One game, as one credential sees it. It never changes, so threads may share it. */
public final class Game {
  /** The longest that the service holds a reply. */
  public static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

  /** The keys that a seat may react with. */
  public static final List<String> REACTIONS =
      Collections.unmodifiableList(
          Arrays.asList(
              "hello",
              "good_luck",
              "well_played",
              "thanks",
              "oops",
              "wow",
              "laugh",
              "thinking",
              "hurry",
              "good_game"));

  private final Connection connection;
  private final String id;
  private final String credential;
  private final Integer seat;
  private final boolean withChoices;

  Game(Connection connection, String id, String credential, Integer seat, boolean withChoices) {
    this.connection = connection;
    this.id = id;
    this.credential = credential;
    this.seat = seat;
    this.withChoices = withChoices;
  }

  /** The game's id. */
  public String getId() {
    return id;
  }

  /** The game with a seat named: the one that an owner acts as, or that an invite asks for. */
  public Game asSeat(int seat) {
    return new Game(connection, id, credential, seat, withChoices);
  }

  /** The game with each move given in parts, in a state's choices. */
  public Game withChoices() {
    return new Game(connection, id, credential, seat, true);
  }

  /** The game now. */
  public State state() {
    return awaitTurn(Duration.ZERO);
  }

  /** The game as soon as this seat is to act, or it ends, or the wait is over. */
  public State awaitTurn(Duration wait) {
    GetStateRequest.Builder request =
        GetStateRequest.newBuilder().setGameId(id).setWithChoices(withChoices);
    if (!wait.isZero()) {
      request.setWait(Requests.toProto(wait));
    }
    nameSeat(request::setSeat);
    return connection
        .call(GameServiceGrpc.getGetStateMethod(), request.build(), credential, wait)
        .getState();
  }

  /** For each seat, whether its own token has a stream open. */
  public List<Boolean> presence() {
    GetStateRequest.Builder request =
        GetStateRequest.newBuilder().setGameId(id).setWithPresence(true);
    nameSeat(request::setSeat);
    return call(GameServiceGrpc.getGetStateMethod(), request.build())
        .getPresence()
        .getConnectedList();
  }

  /** Makes a move, exactly once. */
  public SubmitMoveResponse move(String move) {
    return move(SubmitMoveRequest.newBuilder().setMove(move).build());
  }

  /** Makes a move with an expected version, a wait or a request id. The rest is filled in. */
  public SubmitMoveResponse move(SubmitMoveRequest move) {
    SubmitMoveRequest.Builder request =
        move.toBuilder()
            .setGameId(id)
            .setWithChoices(withChoices || move.getWithChoices())
            .setRequestId(Requests.idOrNew(move.getRequestId()));
    nameSeat(request::setSeat);
    return connection.call(
        GameServiceGrpc.getSubmitMoveMethod(),
        request.build(),
        credential,
        Requests.fromProto(move.getWait()));
  }

  /** Opens a play stream, and waits for its first state. Close it when you are done. */
  public PlayStream connect() {
    return connect(PlayOpen.getDefaultInstance());
  }

  /**
   * Like {@link #connect()}, with a version or a message to start after, or fewer states. The rest
   * is filled in.
   */
  public PlayStream connect(PlayOpen options) {
    PlayOpen.Builder open =
        options.toBuilder()
            .setGameId(id)
            .clearToken()
            .setWithChoices(withChoices || options.getWithChoices());
    nameSeat(open::setSeat);
    Game same =
        new Game(
            connection,
            id,
            credential,
            open.hasSeat() ? open.getSeat() : null,
            open.getWithChoices());
    return PlayStream.open(same, connection, credential, open);
  }

  /**
   * Lets a bot play this seat on one play stream, and returns the final state. It sits out a pause,
   * and takes the seat back from a stand-in. A move that comes too late is dropped. One that the
   * rules refuse is thrown.
   */
  public State play(Bot bot) {
    return BotRunner.play(this, bot);
  }

  /** The move that a bot would make in this seat. */
  public String hint() {
    SuggestMoveRequest.Builder request = SuggestMoveRequest.newBuilder().setGameId(id);
    nameSeat(request::setSeat);
    return call(GameServiceGrpc.getSuggestMoveMethod(), request.build()).getMove();
  }

  /** Takes a seat in a lobby, with fresh entropy. Play it with the reply's token. */
  public JoinGameResponse join() {
    return join("");
  }

  /** Like {@link #join()}, with a name to show. */
  public JoinGameResponse join(String name) {
    return join(JoinGameRequest.newBuilder().setName(name).build());
  }

  /**
   * Like {@link #join()}, with a player id, or your own entropy or request id. The rest is filled
   * in.
   */
  public JoinGameResponse join(JoinGameRequest join) {
    JoinGameRequest.Builder request =
        join.toBuilder().setGameId(id).setRequestId(Requests.idOrNew(join.getRequestId()));
    if (join.getEntropy().isEmpty()) {
      request.setEntropy(Requests.newEntropy());
    }
    nameSeat(request::setSeat);
    return call(GameServiceGrpc.getJoinGameMethod(), request.build());
  }

  /**
   * Frees this seat in a lobby, and ends its token. By the owner, that is a kick. In a game that is
   * under way, it hands the seat to a stand-in. The state is empty if a seat has left a lobby and
   * the first reply was lost.
   */
  public State leave() {
    LeaveGameRequest.Builder request =
        LeaveGameRequest.newBuilder().setGameId(id).setRequestId(Requests.newId());
    nameSeat(request::setSeat);
    return call(GameServiceGrpc.getLeaveGameMethod(), request.build()).getState();
  }

  /** Takes this seat back from its stand-in, as its own move also does. */
  public State returnToGame() {
    ReturnToGameRequest.Builder request =
        ReturnToGameRequest.newBuilder().setGameId(id).setRequestId(Requests.newId());
    nameSeat(request::setSeat);
    return call(GameServiceGrpc.getReturnToGameMethod(), request.build()).getState();
  }

  /** Starts a lobby now, with bots of this level in the free seats. */
  public State start(BotLevel bots) {
    StartGameRequest request =
        StartGameRequest.newBuilder()
            .setGameId(id)
            .setBot(bots)
            .setRequestId(Requests.newId())
            .build();
    return call(GameServiceGrpc.getStartGameMethod(), request).getState();
  }

  /** Opens the table's next game as a lobby. Every caller gets the same one, and joins it. */
  public RematchGameResponse rematch() {
    RematchGameRequest.Builder request = RematchGameRequest.newBuilder().setGameId(id);
    nameSeat(request::setSeat);
    return call(GameServiceGrpc.getRematchGameMethod(), request.build());
  }

  /**
   * Sends a chat text, exactly once. A sixth message in 10 s is not retried: it throws {@link
   * VaraqException.RateLimited} with the rule "chat_pace".
   */
  public ChatMessage say(String text) {
    return sendMessage(SendMessageRequest.newBuilder().setText(text), Requests.newId());
  }

  /** Like {@link #say}, for one of the {@link #REACTIONS}. */
  public ChatMessage react(String reaction) {
    return sendMessage(SendMessageRequest.newBuilder().setReaction(reaction), Requests.newId());
  }

  ChatMessage sendMessage(SendMessageRequest.Builder request, String requestId) {
    request.setGameId(id).setRequestId(requestId);
    nameSeat(request::setSeat);
    return call(GameServiceGrpc.getSendMessageMethod(), request.build()).getMessage();
  }

  /** Those of the last 100 chat messages that come after a number: 0 for all. */
  public List<ChatMessage> messages(int after) {
    return messages(after, Duration.ZERO);
  }

  /** Like {@link #messages(int)}, but while there are none, it waits for up to this long. */
  public List<ChatMessage> messages(int after, Duration wait) {
    ListMessagesRequest request =
        ListMessagesRequest.newBuilder()
            .setGameId(id)
            .setAfter(after)
            .setWait(Requests.toProto(wait))
            .build();
    return connection
        .call(GameServiceGrpc.getListMessagesMethod(), request, credential, wait)
        .getMessagesList();
  }

  /** The history so far, after a version: 0 for all. Pages are fetched as they are needed. */
  public Iterable<Event> events(int afterVersion) {
    ListEventsRequest.Builder request =
        ListEventsRequest.newBuilder().setGameId(id).setAfterVersion(afterVersion).setPageSize(500);
    nameSeat(request::setSeat);
    ListEventsRequest first = request.build();
    return () ->
        new Pages<>(
            "",
            token ->
                call(
                    GameServiceGrpc.getListEventsMethod(),
                    first.toBuilder().setPageToken(token).build()),
            ListEventsResponse::getEventsList,
            ListEventsResponse::getNextPageToken);
  }

  /** Follows the game from its present state to its end, with no gap or repeat. */
  public Subscription<StreamEventsResponse> stream() {
    return stream(StreamEventsRequest.newBuilder());
  }

  /** Like {@link #stream()}, but starts with the events after a version: 0 for all. */
  public Subscription<StreamEventsResponse> stream(int afterVersion) {
    return stream(StreamEventsRequest.newBuilder().setAfterVersion(afterVersion));
  }

  private Subscription<StreamEventsResponse> stream(StreamEventsRequest.Builder request) {
    request.setGameId(id).setWithChoices(withChoices);
    nameSeat(request::setSeat);
    return new ResumingStream<>(connection, credential, new EventFeed(request));
  }

  /** The whole record of a game that has ended. */
  public GameRecord export() {
    ExportGameRequest request = ExportGameRequest.newBuilder().setGameId(id).build();
    return call(GameServiceGrpc.getExportGameMethod(), request).getRecord();
  }

  /** A game of standard Bridge that has ended, as the text of a PBN file. */
  public String exportPbn() {
    ExportGameRequest request =
        ExportGameRequest.newBuilder().setGameId(id).setWithPbn(true).build();
    return call(GameServiceGrpc.getExportGameMethod(), request).getPbn();
  }

  /** Replaces a seat's token. */
  public String issueSeatToken(int seat) {
    return issueToken(IssueTokenRequest.newBuilder().setSeat(seat));
  }

  /** Replaces the spectators' token. */
  public String issueSpectatorToken() {
    return issueToken(IssueTokenRequest.newBuilder());
  }

  private String issueToken(IssueTokenRequest.Builder request) {
    request.setGameId(id).setRequestId(Requests.newId());
    return call(GameServiceGrpc.getIssueTokenMethod(), request.build()).getToken();
  }

  /** Stops the game's moves, bots and clocks, but not its expiry. */
  public State pause() {
    PauseGameRequest request =
        PauseGameRequest.newBuilder().setGameId(id).setRequestId(Requests.newId()).build();
    return call(GameServiceGrpc.getPauseGameMethod(), request).getState();
  }

  /** Lets a paused game go on. */
  public State resume() {
    ResumeGameRequest request =
        ResumeGameRequest.newBuilder().setGameId(id).setRequestId(Requests.newId()).build();
    return call(GameServiceGrpc.getResumeGameMethod(), request).getState();
  }

  /** Ends the game with no places or payouts. */
  public State abandon() {
    AbandonGameRequest request =
        AbandonGameRequest.newBuilder().setGameId(id).setRequestId(Requests.newId()).build();
    return call(GameServiceGrpc.getAbandonGameMethod(), request).getState();
  }

  /** Removes the game. {@link VaraqException.NotFound} means that it was gone before the call. */
  public void delete() {
    state();
    try {
      call(
          GameServiceGrpc.getDeleteGameMethod(),
          DeleteGameRequest.newBuilder().setGameId(id).build());
    } catch (VaraqException.NotFound alreadyDeleted) {
      // The game was there a moment ago, so this is the work of our own first attempt.
    }
  }

  private void nameSeat(IntConsumer setSeat) {
    if (seat != null) {
      setSeat.accept(seat);
    }
  }

  private <Q, R> R call(MethodDescriptor<Q, R> method, Q request) {
    return connection.call(method, request, credential, Duration.ZERO);
  }
}
