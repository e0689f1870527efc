// The API's two one-way streams, each resumed so that its reader sees no repeat.

import { create } from "@bufbuild/protobuf";
import type { Caller, CallOptions } from "./caller.js";
import { Unavailable } from "./errors.js";
import {
  GameService,
  type State,
  type StreamEventsResponse,
  StreamEventsResponseSchema,
  type Turn,
} from "./gen/index.js";
import { hasEnded, required } from "./messages.js";

const REMEMBERED_GAMES = 50_000;
const { getState, streamEvents, streamTurns } = GameService.method;

interface View {
  gameId: string;
  seat: number | undefined;
  withChoices: boolean | undefined;
}

export async function* followGame(
  caller: Caller,
  view: View,
  afterVersion: number | undefined,
  options: CallOptions,
): AsyncGenerator<StreamEventsResponse, void> {
  let received = afterVersion;
  let shown: State | undefined;
  let unsent: State | undefined;
  const position = {
    request: () => ({ ...view, afterVersion: received }),
    // A proxy may close a stream politely, and REST answers 204 at an ended game's last version.
    async checkComplete() {
      if (shown && hasEnded(shown)) return;
      const state = required((await caller.call(getState, view, options)).state);
      if (!hasEnded(state) || state.version !== received) throw closedEarly();
      unsent = state;
    },
  };
  for await (const update of caller.stream(streamEvents, position, options)) {
    const version = (update.events.at(-1) ?? update.state)?.version;
    const isRepeat = update.events.length === 0 && version === shown?.version;
    if (version === undefined || isRepeat) continue;
    received = version;
    shown = update.state;
    yield update;
  }
  if (unsent) yield create(StreamEventsResponseSchema, { state: unsent });
}

export async function* followTurns(
  caller: Caller,
  playerId: string | undefined,
  after: string | undefined,
  options: CallOptions,
): AsyncGenerator<Turn, void> {
  let received = after;
  const position = {
    request: () => ({ playerId, after: received }),
    checkComplete() {
      throw closedEarly();
    },
  };
  // A reopened stream lists every waiting turn again. This has the latest news last.
  const versions = new Map<string, number>();
  for await (const { turn, cursor } of caller.stream(streamTurns, position, options)) {
    received = turn?.cursor || cursor || received;
    if (!turn || versions.get(turn.gameId) === turn.version) continue;
    versions.delete(turn.gameId);
    versions.set(turn.gameId, turn.version);
    if (versions.size > REMEMBERED_GAMES) versions.delete(required(versions.keys().next().value));
    yield turn;
  }
}

export function closedEarly(): Unavailable {
  return new Unavailable("the stream closed before its end");
}
