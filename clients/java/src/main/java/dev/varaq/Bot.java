package dev.varaq;

import dev.varaq.v1.State;

/** A player for {@link Game#play}. */
@FunctionalInterface
public interface Bot {
  /** The move to make, given a state in which the bot's seat is to act. */
  String chooseMove(State state);
}
