import type { TestContext } from "node:test";
import * as varaq from "varaq";
import type { PlayResponse } from "varaq/v1";
import type { Server } from "./server.js";
import { faultyLink } from "./sockets.js";
import { connect, first, type TransportName } from "./tables.js";

/** Reads up to the first update that has the game ended, or at this version. */
export async function readUpTo(
  stream: varaq.PlayStream,
  version = Infinity,
): Promise<PlayResponse[]> {
  const updates = [];
  for await (const update of stream) {
    updates.push(update);
    if (update.state && (varaq.hasEnded(update.state) || update.state.version >= version)) break;
  }
  return updates;
}

/** Seat 0 of a new game, behind a faulty link, and its owner on a sound one. */
export const seatedAt =
  (server: Server) =>
  async (
    t: TestContext,
    transport: TransportName,
    table: Parameters<varaq.Client["createGame"]>[0],
    limits: varaq.Limits = {},
  ) => {
    const steps: varaq.Traffic[] = [];
    const link = await faultyLink(t, server.ports[transport]);
    const client = connect(t, transport, link.port, {
      ...limits,
      onTraffic: (step) => steps.push(step),
    });
    const sound = connect(t, transport, server.ports[transport]);
    const { gameId, seatTokens } = await sound.createGame(table);
    const count = (kind: varaq.Traffic["kind"]) =>
      steps.filter((step) => step.kind === kind).length;
    const seat = client.game(first(seatTokens));
    return { client, sound, seat, owner: sound.gameById(gameId), link, steps, count };
  };
