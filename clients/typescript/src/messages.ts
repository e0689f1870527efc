// Helpers for building and reading the API's messages.

import {
  create,
  type DescMessage,
  type Message,
  type MessageInitShape,
  toBinary,
} from "@bufbuild/protobuf";
import { durationFromMs } from "@bufbuild/protobuf/wkt";
import { InvalidRequest, TooLarge, VaraqError } from "./errors.js";
import { GameStatus, type Rules, RulesSchema, type State } from "./gen/index.js";

export const LONGEST_WAIT_MS = 30_000;
const LARGEST_REQUEST_KIB = 256;

type RulesFields = Exclude<MessageInitShape<typeof RulesSchema>, Rules>;
type GameChoice = NonNullable<RulesFields["game"]>;

export type GameName = NonNullable<GameChoice["case"]>;
export type OptionsOf<Name extends GameName> = Extract<GameChoice, { case: Name }>["value"];

/** A game and its options, as in `rules("hearts", { target: 50 })`. */
export function rules<Name extends GameName>(name: Name, options?: OptionsOf<Name>): Rules {
  const names = RulesSchema.fields.map((field) => field.localName);
  if (!names.includes(name)) throw new TypeError(`"${name}" is none of ${names.join(", ")}`);
  return create(RulesSchema, { game: { case: name, value: options ?? {} } as GameChoice });
}

/** Whether a game or a tournament has finished or was abandoned. */
export function hasEnded({ status }: Pick<State, "status">): boolean {
  return status === GameStatus.FINISHED || status === GameStatus.ABANDONED;
}

export function duration(ms: number | undefined) {
  return ms === undefined ? undefined : durationFromMs(Math.round(ms));
}

/** Throws what the service would for a value that does not fit its field. */
export function encode(schema: DescMessage, request: Message): Uint8Array<ArrayBuffer> {
  try {
    return toBinary(schema, request);
  } catch (cause) {
    throw new InvalidRequest((cause as Error).message, {}, { cause });
  }
}

/** The service would end a play stream for such a request, where it answers any other. */
export function checkSize(schema: DescMessage, request: Message): void {
  if (encode(schema, request).length <= LARGEST_REQUEST_KIB * 1024) return;
  const message = `a request may be ${LARGEST_REQUEST_KIB} KiB at most`;
  throw new TooLarge(message, { reason: "TOO_LARGE" });
}

/** A part that every such reply has, though protobuf types it as optional. */
export function required<T>(part: T | undefined): T {
  if (part === undefined) throw new VaraqError("the service's reply is incomplete");
  return part;
}
