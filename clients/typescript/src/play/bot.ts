import { GameOver, GamePaused, NotYourTurn, StaleVersion } from "../errors.js";
import type { Game, ViewOptions } from "../game.js";
import { type Event, type State, States } from "../gen/index.js";
import { hasEnded, required } from "../messages.js";
import { Scope } from "../scope.js";
import { closedEarly } from "../streams.js";

/** Chooses a move for a seat that is to act. */
export type Bot = (state: State) => string | Promise<string>;

/** What a seat is told when a clock, its stand-in or the owner has acted first. */
const OVERTAKEN = [StaleVersion, NotYourTurn, GamePaused, GameOver];

/** Makes the bot's moves, and returns the final state. */
export async function runBot(bot: Bot, game: Game, options: ViewOptions): Promise<State> {
  for await (const turn of turnsOf(game, options)) {
    if (hasEnded(turn.state)) return turn.state;
    const thinking = new Scope(options.signal);
    turn.move = await thinking.race(() => bot(turn.state)).finally(() => thinking.end());
  }
  throw closedEarly();
}

/** Each of the seat's turns once, and then the ending. It makes the `move` that a turn is given. */
async function* turnsOf(
  game: Game,
  { withChoices, signal }: ViewOptions,
): AsyncGenerator<{ state: State; move: string }, void> {
  const stream = game.connect({ states: States.ON_TURN, withChoices, signal });
  let oldestOfUse = 0;
  let returnedAt = 0;
  try {
    for await (const { events } of stream) {
      const turn = { state: required(stream.state), move: "" };
      const { version, legalMoves } = turn.state;
      const awayAt = lastAbsence(turn.state, events);
      if (hasEnded(turn.state)) return yield turn;
      if (awayAt > returnedAt) {
        returnedAt = (await versionAfter(game.returnToGame({ signal }))) ?? awayAt;
      }
      if (legalMoves.length === 0 || version < Math.max(oldestOfUse, returnedAt)) continue;
      yield turn;
      const made = stream.move(turn.move, { expectedVersion: version });
      oldestOfUse = (await versionAfter(made)) ?? version + 1;
    }
  } catch (error) {
    if (!isRewind(error)) throw error;
    yield* turnsOf(game, { withChoices, signal });
  }
}

/** The latest version at which these show the seat away, or 0. Going away may bring no state. */
function lastAbsence({ seat, seats, version }: State, events: Event[]): number {
  if (seat === undefined) {
    throw new TypeError("playing needs a seat token, or the owner's credential with a seat");
  }
  const departures = events.filter(({ effects }) =>
    effects.some(({ kind }) => kind.case === "seatWentAway" && kind.value.seat === seat),
  );
  return Math.max(seats[seat]?.away ? version : 0, departures.at(-1)?.version ?? 0);
}

/** Gives nothing if the change has been overtaken. */
async function versionAfter(change: Promise<{ version: number }>): Promise<number | undefined> {
  try {
    return (await change).version;
  } catch (error) {
    if (isRewind(error) || !OVERTAKEN.some((kind) => error instanceof kind)) throw error;
    return undefined;
  }
}

/** Whether a failover has lost versions that the stream had brought. */
function isRewind(error: unknown): boolean {
  return error instanceof StaleVersion && ["rewound", "version_ahead"].includes(error.rule);
}
