import type { Abortable, Caller } from "./caller.js";
import { NotFound } from "./errors.js";
import { Game, type ViewOptions } from "./game.js";
import * as v1 from "./gen/index.js";
import { duration, hasEnded, LONGEST_WAIT_MS, required } from "./messages.js";
import type { Bot } from "./play/bot.js";

// The largest event's file takes the service far longer to write than any other reply.
const EXPORT_ALLOWANCE_MS = 120_000;
const rpc = v1.TournamentService.method;

/** How an event stands and, for a player, where that player sits. */
export type TournamentView = v1.GetTournamentResponse & { tournament: v1.Tournament };

export interface TournamentOptions extends Abortable {
  /** Holds the reply for up to this long, until the player has a game or the event ends. */
  waitMs?: number;
  /** Makes `waitMs` hold the reply until the event has passed this version instead. */
  afterVersion?: number;
  /** Also asks for this round's `results`. */
  resultsRound?: number;
}

/** One event, as one credential sees it. Get it from `Client.tournament` or `tournamentById`. */
export class TournamentHandle {
  readonly #caller: Caller;
  readonly #credential: string | undefined;

  constructor(
    caller: Caller,
    readonly id: string,
    credential: string | undefined,
  ) {
    this.#caller = caller;
    this.#credential = credential;
  }

  /** The round, tables and standings. A player also gets its present game and seat token. */
  async get({ waitMs, signal, ...fields }: TournamentOptions = {}): Promise<TournamentView> {
    const request = { ...fields, tournamentId: this.id, wait: duration(waitMs) };
    const reply = await this.#caller.call(rpc.getTournament, request, this.#options(signal));
    return { ...reply, tournament: required(reply.tournament) };
  }

  /** The boards of a round that all tables have finished. The round must have begun. */
  async results(round: number, { signal }: Abortable = {}): Promise<v1.RoundResults> {
    if (round < 1) throw new TypeError("rounds are numbered from 1");
    return required((await this.get({ resultsRound: round, signal })).results);
  }

  /** The event now, and again whenever it has changed, up to its end. */
  async *follow({ signal }: Abortable = {}): AsyncGenerator<TournamentView, void> {
    let view = await this.get({ signal });
    yield view;
    while (!hasEnded(view.tournament)) {
      const afterVersion = view.tournament.version;
      view = await this.get({ afterVersion, waitMs: LONGEST_WAIT_MS, signal });
      if (view.tournament.version !== afterVersion) yield view;
    }
  }

  /** A player's present game and each later one as it begins, up to the event's end. */
  async *games({ signal }: Abortable = {}): AsyncGenerator<Game, void> {
    let view = await this.get({ signal });
    if (!view.player) throw new TypeError("this needs a player's token");
    let given = "";
    while (!hasEnded(view.tournament)) {
      // A plain wait would come back at once while the game that was given is still in play.
      const afterVersion = given && view.gameId === given ? view.tournament.version : undefined;
      if (view.gameId && view.gameId !== given) {
        given = view.gameId;
        yield new Game(this.#caller, given, view.seatToken, undefined);
      }
      view = await this.get({ afterVersion, waitMs: LONGEST_WAIT_MS, signal });
    }
  }

  /** Lets a bot play all of a player's games, and returns the event as it ended. */
  async play(bot: Bot, { withChoices, signal }: ViewOptions = {}): Promise<v1.Tournament> {
    for await (const game of this.games({ signal })) await game.play(bot, { withChoices, signal });
    return (await this.get({ signal })).tournament;
  }

  /** A table's game, for the event's owner: as that game's owner, or as one seat. */
  game(gameId: string, { seat }: { seat?: number } = {}): Game {
    return new Game(this.#caller, gameId, this.#credential, seat);
  }

  /** An event that has ended, as the text of a PBN file. */
  async exportPbn({ signal }: Abortable = {}): Promise<string> {
    const options = { ...this.#options(signal), allowanceMs: EXPORT_ALLOWANCE_MS };
    return (await this.#caller.call(rpc.exportTournament, { tournamentId: this.id }, options)).pbn;
  }

  /** Removes the event and its games. `NotFound` means that it was gone before the call. */
  async delete({ signal }: Abortable = {}): Promise<void> {
    await this.get({ signal });
    const request = { tournamentId: this.id };
    try {
      await this.#caller.call(rpc.deleteTournament, request, this.#options(signal));
    } catch (error) {
      // The event was there just now, so this is the work of our own first attempt.
      if (!(error instanceof NotFound)) throw error;
    }
  }

  #options(signal: AbortSignal | undefined) {
    return { credential: this.#credential, signal };
  }
}
