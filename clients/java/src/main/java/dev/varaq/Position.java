package dev.varaq;

import dev.varaq.v1.Event;
import dev.varaq.v1.State;
import java.util.List;
import java.util.function.IntConsumer;

/** Points just past what a game's stream has brought. */
final class Position {
  private final IntConsumer resumeAfter;
  private int shownVersion;

  Position(IntConsumer resumeAfter) {
    this.resumeAfter = resumeAfter;
  }

  /** False for a keep-alive, and for the state that a resumed stream repeats. */
  boolean advance(List<Event> events, State state) {
    int version =
        events.isEmpty() ? state.getVersion() : events.get(events.size() - 1).getVersion();
    if (events.isEmpty() && (version == 0 || version == shownVersion)) {
      return false;
    }
    resumeAfter.accept(version);
    shownVersion = state.getVersion();
    return true;
  }
}
