import {
  create,
  type DescMessage,
  type DescMethodUnary,
  type MessageInitShape,
} from "@bufbuild/protobuf";
import type { Caller, CallOptions, Line } from "../caller.js";
import type { Reaction } from "../chat.js";
import { VaraqError } from "../errors.js";
import type { ChangeOptions, MoveOptions } from "../game.js";
import * as v1 from "../gen/index.js";
import { hasEnded, required } from "../messages.js";
import { Queue } from "../queue.js";
import { newRequestId } from "../random.js";
import { Scope } from "../scope.js";
import { closedEarly } from "../streams.js";
import { Bookmark } from "./bookmark.js";
import { Requests } from "./requests.js";

const MOST_UNREAD = 256;
const { play, sendMessage, submitMove } = v1.GameService.method;

type Opening = Pick<v1.PlayOpen, "gameId"> &
  Partial<Pick<v1.PlayOpen, "seat" | "afterVersion" | "afterMessage" | "withChoices" | "states">>;

/**
 * A game's updates and a seat's moves and chat, on one connection that is reopened when it breaks.
 * Get it from `Game.connect`, and read it with `for await`, which goes on for five minutes after the
 * game's end. Leaving that loop closes it.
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
  #presence: boolean[] | undefined;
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

  /** The latest word, for each seat, of whether its own token has a stream open. */
  get presence(): boolean[] | undefined {
    return this.#presence;
  }

  /** The rematch's id, or "" until one has been opened. */
  get nextGameId(): string {
    return this.#state?.nextGameId ?? "";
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
    const fields = { move, requestId, expectedVersion };
    const value = create(v1.PlayMoveSchema, fields);
    const answer = await this.#requests.ask({ case: "move", value }, signal);
    if (answer) return answer;
    const made = await this.#callInstead(submitMove, fields, signal);
    return create(v1.PlayAnswerSchema, { requestId, move: made.move, version: made.version });
  }

  /** Sends a text to the table, exactly once. The answer has its `messageNumber`. */
  say(text: string, options: ChangeOptions = {}): Promise<v1.PlayAnswer> {
    return this.#send({ case: "text", value: text }, options);
  }

  /** Sends one of the `REACTIONS`, exactly once. */
  react(reaction: Reaction, options: ChangeOptions = {}): Promise<v1.PlayAnswer> {
    return this.#send({ case: "reaction", value: reaction }, options);
  }

  /** Replaces the connection at once, as when the network has changed. Nothing is lost. */
  reconnect(): void {
    if (!this.#isClosed && !this.#hasFailed) void this.#follow();
  }

  /** Ends the updates, and fails the requests under way. Those may still take effect. */
  close(): void {
    this.#isClosed = true;
    this.#unread.end();
    this.#following.end(new VaraqError("the play stream is closed"));
  }

  async #send(content: v1.PlaySay["content"], options: ChangeOptions): Promise<v1.PlayAnswer> {
    const requestId = options.requestId || newRequestId();
    const value = create(v1.PlaySaySchema, { content, requestId });
    const answer = await this.#requests.ask({ case: "say", value }, options.signal);
    if (answer) return answer;
    const sent = await this.#callInstead(sendMessage, { content, requestId }, options.signal);
    return create(v1.PlayAnswerSchema, { requestId, messageNumber: required(sent.message).number });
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
    const { state, presence, answer } = update;
    this.#state = state ?? this.#state;
    this.#presence = presence?.connected ?? this.#presence;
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

  /** For a request that the stream's end has left without an answer. Its id finds its outcome. */
  #callInstead<I extends DescMessage, O extends DescMessage>(
    method: DescMethodUnary<I, O>,
    fields: MessageInitShape<I>,
    signal: AbortSignal | undefined,
  ) {
    const { gameId, seat } = this.#opening;
    return this.#caller.call(method, { ...fields, gameId, seat }, { ...this.#options, signal });
  }
}
