import type {
  DescMessage,
  DescMethodServerStreaming,
  DescMethodUnary,
  MessageInitShape,
  MessageShape,
} from "@bufbuild/protobuf";
import { timestampFromDate } from "@bufbuild/protobuf/wkt";
import { type Abortable, Caller, type CallOptions, type Limits } from "./caller.js";
import { Game } from "./game.js";
import {
  type CreateGameRequestSchema,
  type CreateGameResponse,
  type CreateTournamentRequestSchema,
  type CreateTournamentResponse,
  GameService,
  type ListGamesRequest,
  type ListResultsResponse,
  type Ruleset,
  type State,
  TournamentService,
  type Turn,
} from "./gen/index.js";
import { duration } from "./messages.js";
import type { Hooks } from "./observer.js";
import { followTurns } from "./streams.js";
import { TournamentHandle } from "./tournament.js";
import type { Transport } from "./transport.js";

const { createGame, listGames, listResults, listRulesets } = GameService.method;

export interface ClientOptions extends Limits, Hooks {
  /** The app's key. Keep it out of browsers. */
  apiKey?: string | undefined;
}

export type GameFilter = Partial<
  Pick<ListGamesRequest, "playerId" | "status" | "awaitingMove" | "ruleset" | "pageSize">
> & { createdAfter?: Date | undefined; createdBefore?: Date | undefined };

export interface TurnsOptions extends Abortable {
  /** Only this player's turns, and the endings of this player's games. */
  playerId?: string | undefined;
  /** The `cursor` of an earlier turn, or of a page of results: the endings since then come too. */
  after?: string | undefined;
}

export interface ResultsOptions extends Abortable {
  /** The `cursor` of the page before. Without it, the page starts at the oldest result kept. */
  after?: string | undefined;
  /** By default 100, and at most 1,000. */
  pageSize?: number | undefined;
  /** Holds the reply for up to this long, until there is a result. At most 30 s. */
  waitMs?: number | undefined;
}

/** A connection to the service. A call that finds it unavailable is repeated, and acts once. */
export class Client {
  readonly #caller: Caller;
  readonly #apiKey: string | undefined;

  constructor(transport: Transport, options: ClientOptions = {}) {
    this.#caller = new Caller(transport, options);
    this.#apiKey = options.apiKey;
  }

  /** The games, with their options and defaults. */
  async rulesets({ signal }: Abortable = {}): Promise<Ruleset[]> {
    return (await this.#caller.call(listRulesets, {}, { signal })).rulesets;
  }

  /** Creates a game, as in `createGame({ rules: rules("pasur"), hints: true })`. */
  createGame(
    request: MessageInitShape<typeof CreateGameRequestSchema>,
    { signal }: Abortable = {},
  ): Promise<CreateGameResponse> {
    return this.call(createGame, request, { signal });
  }

  /** A game as one of its tokens sees it. The owner's may name a seat, and so may an invite. */
  game(token: string, { seat }: { seat?: number } = {}): Game {
    return new Game(this.#caller, idIn(token, "game"), token, seat);
  }

  /** One of the app's games, by the API key: as its owner, or as one seat. */
  gameById(gameId: string, { seat }: { seat?: number } = {}): Game {
    return new Game(this.#caller, gameId, this.#apiKey, seat);
  }

  /** The app's games, newest first. Pages are fetched as they are needed. */
  async *games({ signal, ...filter }: GameFilter & Abortable = {}): AsyncGenerator<State, void> {
    const createdAfter = filter.createdAfter && timestampFromDate(filter.createdAfter);
    const createdBefore = filter.createdBefore && timestampFromDate(filter.createdBefore);
    let pageToken = "";
    do {
      const request = { ...filter, createdAfter, createdBefore, pageToken };
      const page = await this.call(listGames, request, { signal });
      yield* page.games;
      pageToken = page.nextPageToken;
    } while (pageToken);
  }

  /**
   * Each of the app's waiting turns, then each new turn and ending, until it is stopped. It misses
   * no ending across a break, or else throws `CursorExpired`.
   */
  turns({ playerId, after, signal }: TurnsOptions = {}): AsyncGenerator<Turn, void> {
    return followTurns(this.#caller, playerId, after, { credential: this.#apiKey, signal });
  }

  /** A page of the app's results. Store its `cursor` as you settle them, and pass it next. */
  results({ after, pageSize, waitMs, signal }: ResultsOptions = {}): Promise<ListResultsResponse> {
    return this.call(listResults, { after, pageSize, wait: duration(waitMs) }, { signal });
  }

  /** Starts a duplicate bridge event. */
  createTournament(
    request: MessageInitShape<typeof CreateTournamentRequestSchema>,
    { signal }: Abortable = {},
  ): Promise<CreateTournamentResponse> {
    return this.call(TournamentService.method.createTournament, request, { signal });
  }

  /** An event as its owner's, a player's or the spectators' token sees it. */
  tournament(token: string): TournamentHandle {
    return new TournamentHandle(this.#caller, idIn(token, "tournament"), token);
  }

  /** One of the app's events, by the API key, as its owner. */
  tournamentById(tournamentId: string): TournamentHandle {
    return new TournamentHandle(this.#caller, tournamentId, this.#apiKey);
  }

  /** Calls any RPC of any service, with a request id and retries, by default with the API key. */
  call<I extends DescMessage, O extends DescMessage>(
    method: DescMethodUnary<I, O>,
    request: MessageInitShape<I>,
    { credential = this.#apiKey, signal }: CallOptions = {},
  ): Promise<MessageShape<O>> {
    return this.#caller.call(method, request, { credential, signal });
  }

  /** Reads any stream as it is, keep-alives too. `request` is asked again at each reopening. */
  stream<I extends DescMessage, O extends DescMessage>(
    method: DescMethodServerStreaming<I, O>,
    request: () => MessageInitShape<I>,
    { credential = this.#apiKey, signal }: CallOptions = {},
  ): AsyncGenerator<MessageShape<O>, void> {
    return this.#caller.stream(method, { request }, { credential, signal });
  }

  /** Fails the calls and streams that are under way, and releases the connection. */
  close(): void {
    this.#caller.close();
  }
}

function idIn(token: string, noun: string): string {
  const [id, ...rest] = token.split(".");
  if (!id || rest.length !== 2) throw new TypeError(`this is not a ${noun}'s token`);
  return id;
}
