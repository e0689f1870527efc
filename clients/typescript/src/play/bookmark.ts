import { create, equals } from "@bufbuild/protobuf";
import * as v1 from "../gen/index.js";

const NO_NEWS = create(v1.PlayResponseSchema);

/** How far a play stream's reader has been brought, so that a reopening skips and repeats nothing. */
export class Bookmark {
  #state: v1.State | undefined;
  #presence: v1.Presence | undefined;
  #nextGameId = "";

  constructor(
    public afterVersion: number | undefined,
    public afterMessage: number | undefined,
  ) {}

  /** The update without what each opening sends again, or nothing if that is all that it has. */
  newsIn(update: v1.PlayResponse): v1.PlayResponse | undefined {
    const { events, state, presence } = update;
    const nextGameId = update.nextGameId === this.#nextGameId ? "" : update.nextGameId;
    const isSameState = !events.length && !nextGameId && state?.version === this.#state?.version;
    const isSamePresence = String(presence?.connected) === String(this.#presence?.connected);
    const news = { ...update, nextGameId };
    if (isSameState) delete news.state;
    if (isSamePresence) delete news.presence;
    return equals(v1.PlayResponseSchema, news, NO_NEWS) ? undefined : news;
  }

  movePast({ events, state, messages, presence, nextGameId }: v1.PlayResponse): void {
    this.afterVersion = (events.at(-1) ?? state)?.version ?? this.afterVersion;
    this.afterMessage = messages.at(-1)?.number ?? this.afterMessage;
    this.#state = state ?? this.#state;
    this.#presence = presence ?? this.#presence;
    this.#nextGameId = nextGameId || this.#nextGameId;
  }
}
