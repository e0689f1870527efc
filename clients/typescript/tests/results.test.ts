import assert from "node:assert/strict";
import { after, before, describe, type TestContext, test } from "node:test";
import { isMessage } from "@bufbuild/protobuf";
import * as varaq from "varaq";
import { Ending, StreamTurnsRequestSchema } from "varaq/v1";
import { Server } from "./support/server.js";
import { faultyLink } from "./support/sockets.js";
import { connect, QUIET, TRANSPORTS, upTo } from "./support/tables.js";
import { eventually, next } from "./support/waiting.js";

const server = new Server();
const forgetful = new Server();
before(async () => {
  await server.start();
  await forgetful.start("--result-retention", "1s");
});
after(() => Promise.all([server.remove(), forgetful.remove()]));

/** A lobby awaits no move, so its ending is the only turn that it sends. */
async function endLobby(client: varaq.Client, how: "abandon" | "delete" = "abandon") {
  const { gameId } = await client.createGame({ ...QUIET, lobby: true });
  await client.gameById(gameId)[how]();
  return gameId;
}

async function latestCursor(client: varaq.Client): Promise<string> {
  return (await client.results({ pageSize: 1000 })).cursor;
}

for (const transport of TRANSPORTS) {
  const direct = (t: TestContext, options?: varaq.ClientOptions) =>
    connect(t, transport, server.ports[transport], options);

  /** A stream of turns behind a faulty link, which has had its first cursor and nothing else. */
  async function openTurns(t: TestContext, { ports }: Server) {
    const link = await faultyLink(t, ports[transport]);
    const openedAfter: string[] = [];
    let hasBegun = false;
    const turns = connect(t, transport, link.port, {
      onTraffic(step) {
        hasBegun ||= step.kind === "message";
        if (step.kind === "request" && isMessage(step.message, StreamTurnsRequestSchema)) {
          openedAfter.push(step.message.after);
        }
      },
    }).turns();
    const firstTurn = next(turns);
    await eventually(() => hasBegun);
    async function whileDown<T>(work: () => Promise<T>): Promise<T> {
      link.isDown = true;
      link.cut();
      const outcome = await work();
      link.isDown = false;
      return outcome;
    }
    return { turns, firstTurn, openedAfter, whileDown };
  }

  describe(transport, { timeout: 60_000 }, () => {
    test("following the cursor yields each result once", async (t) => {
      const client = direct(t);
      let cursor = await latestCursor(client);
      const ended = await Promise.all(upTo(5).map(() => endLobby(client)));
      const listed = [];
      for (const size of [2, 2, 1, 0]) {
        const page = await client.results({ after: cursor, pageSize: 2 });
        assert.equal(page.results.length, size);
        listed.push(...page.results.map((result) => result.gameId));
        cursor = page.cursor;
      }
      assert.deepEqual(listed.sort(), ended.sort());
    });

    test("a wait for results outlasts the timeout, and ends with a result", async (t) => {
      const client = direct(t);
      const cursor = await latestCursor(client);
      const hasty = direct(t, { timeoutMs: 2000, patienceMs: 0 });
      const began = performance.now();
      assert.deepEqual((await hasty.results({ after: cursor, waitMs: 2500 })).results, []);
      assert.ok(performance.now() - began > 2000);

      const waiting = client.results({ after: cursor, waitMs: 30_000 });
      const gameId = await endLobby(client);
      assert.equal((await waiting).results[0]?.gameId, gameId);
    });

    test("endings that fall in a break all arrive, once, with their results", async (t) => {
      const client = direct(t);
      const { turns, firstTurn, openedAfter, whileDown } = await openTurns(t, server);
      const missed = await whileDown(async () => ({
        [await endLobby(client)]: Ending.ABANDONED,
        [await endLobby(client, "delete")]: Ending.DELETED,
      }));
      const [one, two] = [await firstTurn, await next(turns)];
      const heard = { [one.gameId]: one.result?.ending, [two.gameId]: two.result?.ending };
      assert.deepEqual(heard, missed);

      const later = await whileDown(() => endLobby(client));
      assert.equal((await next(turns)).result?.gameId, later);
      assert.equal(openedAfter.at(-1), two.cursor);
    });

    test("turns start after a page's cursor, or a turn's", async (t) => {
      const client = direct(t);
      let cursor = await latestCursor(client);
      for (const _ of upTo(2)) {
        const gameId = await endLobby(client);
        const turn = await next(client.turns({ after: cursor }));
        assert.equal(turn.result?.gameId, gameId);
        cursor = turn.cursor;
      }
    });

    test("a cursor that has missed a result is refused, in a stream too", async (t) => {
      const client = connect(t, transport, forgetful.ports[transport]);
      const { firstTurn, whileDown } = await openTurns(t, forgetful);
      const expired = { name: "CursorExpired", status: "FAILED_PRECONDITION" };
      const cursor = await latestCursor(client);
      const page = () => client.results({ after: cursor });
      await whileDown(async () => {
        await endLobby(client);
        await eventually(async () => (await page().catch((e) => e)) instanceof varaq.CursorExpired);
      });
      await assert.rejects(firstTurn, expired);
      await assert.rejects(next(client.turns({ after: cursor })), expired);
    });
  });
}
