import { create } from "@bufbuild/protobuf";
import type { Caller, CallOptions, Line } from "../caller.js";
import { VaraqError } from "../errors.js";
import type { MoveOptions } from "../game.js";
import * as v1 from "../gen/index.js";
import { hasEnded } from "../messages.js";
import { Queue } from "../queue.js";
import { newRequestId } from "../random.js";
import { Scope } from "../scope.js";
import { closedEarly } from "../streams.js";
import { Bookmark } from "./bookmark.js";
import { Requests } from "./requests.js";

const MOST_UNREAD = 256;
const { play, submitMove } = v1.GameService.method;

type Opening = Pick<v1.PlayOpen, "gameId"> &
  Partial<Pick<v1.PlayOpen, "seat" | "afterVersion" | "afterMessage" | "withChoices" | "states">>;

/**
 * A game's updates and a seat's moves, on one connection that is reopened when it breaks. Get it
 * from `Game.connect`, and read it with `for await`. Leaving that loop closes it.
 */
export class PlayStream implements AsyncIterable<v1.PlayResponse> {
  readonly #caller: Caller;
  readonly #opening: Opening;
  readonly #options: CallOptions;
  readonly #requests: Requests;
  /** What has been kept for the reader. */
  readonly #kept: Bookmark;
  readonly #unread = new Queue<v1.PlayResponse>();
  readonly #updates = this.#read();
  #following = new Scope();
  #state: v1.State | undefined;
  /** Whether updates are being dropped, to be asked for again when the reader has room. */
  #isSkipping = false;
  #isClosed = false;
  #hasFailed = false;

  constructor(caller: Caller, opening: Opening, options: CallOptions) {
    this.#caller = caller;
    this.#opening = opening;
    this.#options = options;
    this.#requests = new Requests(caller);
    this.#kept = new Bookmark(opening.afterVersion, opening.afterMessage);
    void this.#follow();
  }

  /** The latest state that has come, which may be ahead of the update that is being read. */
  get state(): v1.State | undefined {
    return this.#state;
  }

  [Symbol.asyncIterator](): AsyncGenerator<v1.PlayResponse, void> {
    return this.#updates;
  }

  /** Makes a move, exactly once. A refusal is thrown, and leaves the stream open. */
  async move(
    move: string,
    options: Pick<MoveOptions, "expectedVersion" | "requestId" | "signal"> = {},
  ): Promise<v1.PlayAnswer> {
    const { expectedVersion, signal } = options;
    const requestId = options.requestId || newRequestId();
    const value = create(v1.PlayMoveSchema, { move, requestId, expectedVersion });
    const answer = await this.#requests.ask({ case: "move", value }, signal);
    return answer ?? this.#submit(value, signal);
  }

  /** Replaces the connection at once, as when the network has changed. Nothing is lost. */
  reconnect(): void {
    if (!this.#isClosed && !this.#hasFailed) void this.#follow();
  }

  /** Ends the updates, and fails the moves under way. Those may still take effect. */
  close(): void {
    this.#isClosed = true;
    this.#unread.end();
    this.#following.end(new VaraqError("the play stream is closed"));
  }

  async #follow(): Promise<void> {
    this.#following.end();
    const following = new Scope(this.#options.signal);
    this.#following = following;
    const position = {
      request: () => {
        const { afterVersion, afterMessage } = this.#kept;
        const value = { ...this.#opening, afterVersion, afterMessage };
        return { request: { case: "open" as const, value } };
      },
      opened: (line: Line) => this.#requests.use(line),
      checkComplete: () => {
        if (!this.#state || !hasEnded(this.#state)) throw closedEarly();
      },
    };
    try {
      const options = { ...this.#options, signal: following.signal };
      for await (const update of this.#caller.stream(play, position, options)) {
        following.signal.throwIfAborted();
        this.#receive(update);
      }
      following.signal.throwIfAborted();
      this.#requests.end();
      if (!this.#isSkipping) this.#unread.end();
    } catch (error) {
      if (following !== this.#following) return;
      this.#hasFailed = true;
      this.#requests.fail(error);
      this.#unread.fail(error);
    } finally {
      following.end();
    }
  }

  #receive(update: v1.PlayResponse): void {
    const { state, answer } = update;
    this.#state = state ?? this.#state;
    if (answer) this.#requests.receive(answer);
    const news = this.#kept.newsIn(update);
    if (!news) return;
    this.#isSkipping ||= this.#unread.length >= MOST_UNREAD;
    if (this.#isSkipping) return;
    this.#kept.movePast(news);
    this.#unread.push(news);
  }

  async *#read(): AsyncGenerator<v1.PlayResponse, void> {
    try {
      for await (const update of this.#unread) {
        if (this.#isClosed) return;
        this.#options.signal?.throwIfAborted();
        yield update;
        if (this.#isSkipping && this.#unread.length === 0) {
          this.#isSkipping = false;
          this.reconnect();
        }
      }
    } finally {
      void this.#requests.settled.then(() => this.close());
    }
  }

  /** For a move that the stream's end has left without an answer. Its id finds its outcome. */
  async #submit({ move, requestId, expectedVersion }: v1.PlayMove, signal?: AbortSignal) {
    const { gameId, seat } = this.#opening;
    const request = { gameId, seat, move, requestId, expectedVersion };
    const made = await this.#caller.call(submitMove, request, { ...this.#options, signal });
    return create(v1.PlayAnswerSchema, { requestId, move: made.move, version: made.version });
  }
}
