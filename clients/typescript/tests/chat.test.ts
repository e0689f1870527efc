import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import * as varaq from "varaq";
import { Chat, type PlayResponse } from "varaq/v1";
import { readUpTo, seatedAt } from "./support/seats.js";
import { Server } from "./support/server.js";
import { QUIET, TRANSPORTS, upTo } from "./support/tables.js";
import { collect, eventually, next } from "./support/waiting.js";

const TALKATIVE = { ...QUIET, chat: Chat.TEXT };
const SOLITAIRE = { rules: varaq.rules("klondike"), chat: Chat.TEXT };
const server = new Server();
const seated = seatedAt(server);
before(() => server.start());
after(() => server.remove());

const textsIn = (updates: PlayResponse[]) =>
  updates.flatMap(({ messages }) => messages.map(({ text, reaction }) => text || reaction));

for (const transport of TRANSPORTS) {
  describe(transport, { timeout: 120_000 }, () => {
    test("single calls send, list and wait for messages", async (t) => {
      const { client, seat, owner } = await seated(t, transport, TALKATIVE);
      const said = await seat.say("سلام", { requestId: "once" });
      assert.deepEqual([said.number, said.seat, said.text], [1, 0, "سلام"]);
      assert.deepEqual(await seat.say("سلام", { requestId: "once" }), said);
      const awaited = owner.messages({ after: 1, waitMs: 20_000 });
      const reply = await client.gameById(owner.id, { seat: 1 }).react("hello");
      assert.deepEqual([reply.seat, reply.reaction, await awaited], [1, "hello", [reply]]);
      assert.deepEqual(await seat.messages(), [said, reply]);
    });

    test("the reactions are the service's, and a game may refuse the rest", async (t) => {
      const { client, seat, owner } = await seated(t, transport, {
        ...QUIET,
        chat: Chat.REACTIONS,
      });
      for (const [index, reaction] of varaq.REACTIONS.entries()) {
        await client.gameById(owner.id, { seat: index % 2 }).react(reaction);
      }
      assert.equal(new Set((await seat.messages()).map(({ reaction }) => reaction)).size, 10);
      // @ts-expect-error: there is no such reaction
      await assert.rejects(seat.react("shrug"), { name: "InvalidRequest", field: "reaction" });
      await assert.rejects(seat.say("hi"), { name: "ChatOff", rule: "reactions_only" });
      const silent = await seated(t, transport, QUIET);
      await assert.rejects(silent.seat.connect().react("wow"), varaq.ChatOff);
    });

    test("a sixth message is refused at once, and holds up no move", async (t) => {
      const { seat, steps } = await seated(t, transport, SOLITAIRE);
      const stream = seat.connect();
      const answers = await Promise.all(upTo(5).map(() => stream.react("hurry")));
      assert.deepEqual(
        answers.map(({ messageNumber }) => messageNumber),
        upTo(5),
      );
      const isPace = (error: unknown) =>
        error instanceof varaq.RateLimited && error.rule === "chat_pace" && error.retryAfterMs > 0;
      const refused = [stream.say("6"), seat.say("6")].map((each) => assert.rejects(each, isPace));
      assert.equal((await stream.move("draw")).version, 2);
      await Promise.all(refused);
      assert.ok(steps.every(({ attempt }) => attempt === 1));
    });

    for (const lost of ["losesRequests", "losesReplies"] as const) {
      test(`over a link that ${lost}, no message is missed or repeated`, async (t) => {
        const { seat, owner, sound, link, count } = await seated(t, transport, TALKATIVE);
        const other = sound.gameById(owner.id, { seat: 1 });
        await other.say("skipped");
        await other.say("before");
        const stream = seat.connect({ afterMessage: 1 });
        const reading = readUpTo(stream);
        await eventually(() => stream.state);
        link[lost] = true;
        await other.say("meanwhile");
        const answer = stream.say("mine");
        await eventually(() => count("send") > 0);
        const stored = lost === "losesReplies" ? 4 : 3;
        await eventually(async () => (await owner.messages()).length === stored);
        link.cut();
        assert.equal((await answer).messageNumber, 4);
        await owner.abandon();
        assert.deepEqual(textsIn(await reading), ["before", "meanwhile", "mine"]);
        assert.equal((await owner.messages()).length, 4);
      });
    }

    test("a reader that has fallen behind gets each message, and the rematch", async (t) => {
      const { seat } = await seated(t, transport, SOLITAIRE);
      const stream = seat.connect({ afterVersion: 0 });
      await stream.say("early");
      for (const turn of upTo(300)) await stream.move(turn % 2 ? "draw" : "undo");
      await stream.say("late");
      await stream.move("resign");
      const { gameId } = await seat.rematch();
      await eventually(() => stream.nextGameId === gameId);
      const updates = await readUpTo(stream);
      assert.deepEqual(textsIn(updates), ["early", "late"]);
      assert.equal(updates.at(-1)?.nextGameId, gameId);
    });

    test("after the game's end come chat and the rematch, each once", async (t) => {
      const { seat, owner, count } = await seated(t, transport, TALKATIVE);
      const stream = seat.connect();
      const updates = stream[Symbol.asyncIterator]();
      await next(updates);
      const { version } = await stream.move("resign");
      await next(updates);
      assert.equal(stream.nextGameId, "");
      const { gameId } = await owner.rematch();
      const { nextGameId, state } = await next(updates);
      assert.deepEqual([nextGameId, state?.version, state?.mayRematch], [gameId, version, true]);

      const received = count("message");
      stream.reconnect();
      await eventually(() => count("message") > received);
      await stream.react("good_game");
      assert.deepEqual(textsIn([await next(updates)]), ["good_game"]);
      assert.equal(stream.nextGameId, gameId);
      stream.close();
      assert.deepEqual(await collect(stream), []);
    });

    test("presence follows the seats' own streams", async (t) => {
      const { seat, owner } = await seated(t, transport, QUIET);
      const watching = owner.connect();
      const updates = watching[Symbol.asyncIterator]();
      const nextPresence = async () => (await next(updates)).presence?.connected;
      assert.deepEqual(await nextPresence(), [false, false]);
      const stream = seat.connect();
      for (const seen of [await nextPresence(), watching.presence, await owner.presence()]) {
        assert.deepEqual(seen, [true, false]);
      }
      stream.close();
      assert.deepEqual(await nextPresence(), [false, false]);
    });

    test("a move or a text of any size is refused, and the stream goes on", async (t) => {
      const { seat, steps } = await seated(t, transport, SOLITAIRE, { patienceMs: 0 });
      const stream = seat.connect();
      const tooLarge = { name: "TooLarge", reason: "TOO_LARGE" };
      for (const text of ["x".repeat(600), "س".repeat(140_000), "x".repeat(20_000_000)]) {
        for (const route of [stream, seat]) {
          await assert.rejects(route.move(text), tooLarge);
          await assert.rejects(route.say(text), tooLarge);
        }
      }
      assert.equal((await stream.move("draw")).version, 2);
      assert.ok(steps.every(({ attempt }) => attempt <= 1));
    });
  });
}
