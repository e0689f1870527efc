import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { Client, type ClientOptions, restTransport, rules } from "varaq";
import { grpcTransport } from "varaq/grpc";
import { BotLevel, type Event, type State } from "varaq/v1";
import { API_KEY } from "./server.js";

export const TRANSPORTS = ["grpc", "rest"] as const;
export type TransportName = (typeof TRANSPORTS)[number];

export const BOT = { bot: BotLevel.RANDOM };
/** One deal of Pasur against a bot, with the client in seat 0 and first to act. */
export const DUEL = { rules: rules("pasur"), seats: [{}, BOT], maxDeals: 1, firstDealer: 1 };
/** The same between two clients, so that nothing happens unless a test does it. */
export const QUIET = { ...DUEL, seats: [{}, {}] };

export function connect(
  t: TestContext,
  name: TransportName,
  port: number,
  options: ClientOptions = {},
): Client {
  const transport = (name === "grpc" ? grpcTransport : restTransport)(`http://127.0.0.1:${port}`);
  const client = new Client(transport, { apiKey: API_KEY, ...options });
  t.after(() => client.close());
  return client;
}

export function first(items: string[]): string {
  assert.ok(items[0]);
  return items[0];
}

export const firstMove = (state: State) => first(state.legalMoves);
export const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);
export const versionsIn = (updates: { events: Event[] }[]) =>
  updates.flatMap((update) => update.events.map((event) => event.version));
