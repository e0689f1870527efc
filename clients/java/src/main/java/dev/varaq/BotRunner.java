package dev.varaq;

import dev.varaq.v1.Effect;
import dev.varaq.v1.Event;
import dev.varaq.v1.PlayOpen;
import dev.varaq.v1.PlayResponse;
import dev.varaq.v1.State;
import dev.varaq.v1.States;

/** Lets a bot play a seat on one play stream. */
final class BotRunner {
  private static final PlayOpen ON_TURN =
      PlayOpen.newBuilder().setStates(States.STATES_ON_TURN).build();

  private final Game game;
  private final PlayStream stream;
  private final Bot bot;
  // Where seats act at once, states from before a move can still offer the turn that it took.
  private int oldestUsable;

  private BotRunner(Game game, PlayStream stream, Bot bot) {
    this.game = game;
    this.stream = stream;
    this.bot = bot;
  }

  /** Starts afresh whenever the service's store has gone back to before what it had shown. */
  static State play(Game game, Bot bot) {
    while (true) {
      try (PlayStream stream = game.connect(ON_TURN)) {
        return new BotRunner(game, stream, bot).playToTheEnd();
      } catch (VaraqException.StaleVersion stale) {
        if (!hasLostVersions(stale)) {
          throw stale;
        }
      }
    }
  }

  private State playToTheEnd() {
    if (!stream.state().hasSeat()) {
      throw new IllegalStateException(
          "playing needs a seat token, or the owner's credential with a seat");
    }
    for (PlayResponse update : stream) {
      State state = stream.state();
      if (VaraqClient.hasEnded(state)) {
        return state;
      }
      boolean isUsable = state.getVersion() >= oldestUsable;
      oldestUsable = Math.max(oldestUsable, state.getVersion() + 1);
      if ((isUsable && state.getSeats(state.getSeat()).getAway()) || wentAwaySince(state, update)) {
        takeSeatBack();
      } else if (isUsable && state.getLegalMovesCount() > 0) {
        playTurn(state);
      }
    }
    throw Failures.unavailable("the stream ended early");
  }

  private void playTurn(State state) {
    String move = bot.chooseMove(state);
    try {
      oldestUsable = stream.move(move, state.getVersion()).getVersion();
    } catch (VaraqException.StaleVersion
        | VaraqException.GameOver
        | VaraqException.GamePaused tooLate) {
      if (hasLostVersions(tooLate)) {
        throw tooLate;
      }
    }
  }

  private void takeSeatBack() {
    try {
      game.returnToGame();
    } catch (VaraqException.GameOver | VaraqException.NotYourTurn tooLate) {
      // The game has ended, or the seat has resigned.
    }
  }

  /** It looks in the events, since a seat that goes away out of turn is sent no state. */
  private static boolean wentAwaySince(State state, PlayResponse update) {
    for (Event event : update.getEventsList()) {
      for (Effect effect : event.getEffectsList()) {
        if (effect.hasSeatWentAway()
            && effect.getSeatWentAway().getSeat() == state.getSeat()
            && event.getVersion() > state.getVersion()) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean hasLostVersions(VaraqException failure) {
    return failure.getRule().equals("rewound") || failure.getRule().equals("version_ahead");
  }
}
