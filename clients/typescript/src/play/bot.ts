import { GameOver, StaleVersion } from "../errors.js";
import type { State } from "../gen/index.js";
import { hasEnded, required } from "../messages.js";
import { Scope } from "../scope.js";
import { closedEarly } from "../streams.js";
import type { PlayStream } from "./stream.js";

/** Chooses a move for a seat that is to act. */
export type Bot = (state: State) => string | Promise<string>;

/** Makes the bot's moves, and returns the final state. */
export async function runBot(bot: Bot, connect: () => PlayStream, signal?: AbortSignal) {
  for await (const { state, make } of positions(connect)) {
    if (state.seat === undefined) {
      throw new TypeError("playing needs a seat token, or the owner's credential with a seat");
    }
    if (hasEnded(state)) return state;
    if (state.legalMoves.length === 0) continue;
    const thinking = new Scope(signal);
    await make(await thinking.race(() => bot(state)).finally(() => thinking.end()));
  }
  throw closedEarly();
}

/** The newest state after each update, unless it has been answered, and the way to answer it. */
async function* positions(
  connect: () => PlayStream,
): AsyncGenerator<{ state: State; make(move: string): Promise<void> }, void> {
  const stream = connect();
  let oldestOfUse = 0;
  async function make(move: string, expectedVersion: number) {
    try {
      oldestOfUse = (await stream.move(move, { expectedVersion })).version;
    } catch (error) {
      // A clock has moved for the seat, or the game has been stopped.
      if (!(error instanceof StaleVersion || error instanceof GameOver)) throw error;
      oldestOfUse = expectedVersion + 1;
    }
  }
  try {
    for await (const _ of stream) {
      const state = required(stream.state);
      if (state.version >= oldestOfUse) yield { state, make: (move) => make(move, state.version) };
    }
  } catch (error) {
    if (!(error instanceof StaleVersion)) throw error;
    // A failover has lost versions that the stream had brought.
    yield* positions(connect);
  }
}
