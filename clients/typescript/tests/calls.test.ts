import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { after, before, describe, type TestContext, test } from "node:test";
import { create, toJsonString } from "@bufbuild/protobuf";
import * as varaq from "varaq";
import * as v1 from "varaq/v1";
import { Server } from "./support/server.js";
import * as tables from "./support/tables.js";
import { collect, eventually, next } from "./support/waiting.js";

const { DUEL, QUIET, first, firstMove, upTo, versionsIn } = tables;
const server = new Server();
before(() => server.start());
after(() => server.remove());

test("both transports give equal messages", async (t) => {
  const grpc = tables.connect(t, "grpc", server.ports.grpc);
  const rest = tables.connect(t, "rest", server.ports.rest);
  const { seatTokens } = await rest.createGame({ ...DUEL, seats: [{ name: "سارا" }, tables.BOT] });
  await grpc.game(first(seatTokens)).play(firstMove);
  const read = async (client: varaq.Client) => {
    const game = client.game(first(seatTokens));
    const history = await collect(game.stream({ afterVersion: 0, withChoices: true }));
    return [await client.rulesets(), history, await game.export()];
  };
  assert.deepEqual(await read(rest), await read(grpc));
});

for (const transport of tables.TRANSPORTS) {
  const connect = (t: TestContext, options?: varaq.ClientOptions) =>
    tables.connect(t, transport, server.ports[transport], options);

  describe(transport, { timeout: 60_000 }, () => {
    test("a game is played, followed and read back", async (t) => {
      const client = connect(t);
      const created = await client.createGame({ ...DUEL, hints: true });
      const seat = client.game(first(created.seatTokens));
      const watcher = client.game(created.spectatorToken);
      const { signal } = new AbortController();
      const followed = collect(watcher.stream({ afterVersion: 0, signal }));
      const final = await seat.play(() => seat.hint(), { signal });
      const updates = await followed;

      assert.equal(final.status, v1.GameStatus.FINISHED);
      assert.deepEqual(versionsIn(updates), upTo(final.version));
      const events = updates.flatMap((update) => update.events);
      assert.deepEqual(await collect(watcher.events()), events);
      assert.deepEqual(await collect(watcher.events({ afterVersion: 5 })), events.slice(5));
      assert.deepEqual(getEventListeners(signal, "abort"), []);

      const resumedAtTheEnd = await collect(seat.stream({ afterVersion: final.version }));
      assert.deepEqual(resumedAtTheEnd, [create(v1.StreamEventsResponseSchema, { state: final })]);
    });

    test("a long history comes whole, in pages and in parts", async (t) => {
      const client = connect(t);
      const { gameId } = await client.createGame({
        rules: varaq.rules("hearts", { target: 1000 }),
        seats: Array(4).fill(tables.BOT),
        maxDeals: 10,
      });
      const game = client.gameById(gameId);
      await eventually(async () => varaq.hasEnded(await game.state({ waitMs: 5000 })));
      const { version } = await game.state();
      assert.ok(version > 500);
      const listed = (await collect(game.events())).map((event) => event.version);
      assert.deepEqual(listed, upTo(version));
      assert.deepEqual(versionsIn(await collect(game.stream({ afterVersion: 0 }))), listed);
    });

    test("refusals have their own classes, rules and facts", async (t) => {
      const client = connect(t);
      const created = await client.createGame({ rules: varaq.rules("hearts") });
      const seat = client.game(first(created.seatTokens));
      await assert.rejects(seat.move("play 2C"), {
        name: "IllegalMove",
        status: "FAILED_PRECONDITION",
        reason: "ILLEGAL_MOVE",
        rule: "pass_first",
      });
      await assert.rejects(client.createGame({ ...DUEL, ante: -1 }), {
        name: "InvalidRequest",
        field: "ante",
      });
      await assert.rejects(seat.move("dance"), varaq.UnreadableMove);
      await assert.rejects(seat.move("x".repeat(600)), varaq.TooLarge);
      await assert.rejects(seat.move("resign", { expectedVersion: 9 }), varaq.StaleVersion);
      await assert.rejects(seat.hint(), varaq.HintsOff);
      await assert.rejects(seat.export(), varaq.GameNotOver);
      await assert.rejects(seat.abandon(), varaq.PermissionDenied);
      await assert.rejects(collect(client.game(`${seat.id}.0.wrong`).stream()), varaq.NotFound);
      const stranger = connect(t, { apiKey: undefined });
      await assert.rejects(stranger.createGame(DUEL), varaq.Unauthenticated);
    });

    test("a caller's own mistakes are thrown, and not retried", async (t) => {
      const client = connect(t);
      const { spectatorToken } = await client.createGame(QUIET);
      assert.throws(() => client.game("nonsense"), TypeError);
      // @ts-expect-error: there is no such game
      assert.throws(() => varaq.rules("chess"), /pasur/);
      await assert.rejects(client.game(spectatorToken).play(firstMove), /needs a seat/);
      await assert.rejects(client.game(`${spectatorToken}\n`).state(), /printable ASCII/);
      await assert.rejects(client.createGame({ ...DUEL, ante: 2 ** 40 }), varaq.InvalidRequest);
      await assert.rejects(client.gameById("").state(), varaq.VaraqError);
    });

    test("the owner plays for a seat, replaces its token, abandons and deletes", async (t) => {
      const client = connect(t);
      const created = await client.createGame(QUIET);
      const owner = client.game(created.ownerToken);
      const seat = client.gameById(created.gameId, { seat: 0 });
      const { move, state } = await seat.move(firstMove(await seat.state()), { requestId: "a" });
      assert.equal((await seat.move(move, { requestId: "a" })).version, state.version);
      await assert.rejects(seat.move("resign", { requestId: "a" }), varaq.RequestIdReused);

      const old = client.game(first(created.seatTokens)).stream();
      await next(old);
      const ended = assert.rejects(collect(old), varaq.NotFound);
      assert.equal((await client.game(await owner.issueToken({ seat: 0 })).state()).seat, 0);
      await ended;

      assert.equal((await owner.abandon()).status, v1.GameStatus.ABANDONED);
      await assert.rejects(seat.move("resign"), varaq.GameOver);
      await owner.delete();
      await assert.rejects(owner.delete(), varaq.NotFound);
    });

    test("one message sent twice makes two games", async (t) => {
      const client = connect(t);
      const request = create(v1.CreateGameRequestSchema, QUIET);
      const one = await client.createGame(request);
      assert.notEqual((await client.createGame(request)).gameId, one.gameId);
    });

    test("play drops a move that has been overtaken", async (t) => {
      const client = connect(t);
      const seat = client.game(first((await client.createGame(DUEL)).seatTokens));
      const final = await seat.play(async (state) => {
        if (state.version === 1) await seat.move(firstMove(state));
        return firstMove(state);
      });
      assert.equal(final.status, v1.GameStatus.FINISHED);
    });

    test("players meet in a lobby, and again in a rematch", async (t) => {
      const entropies: string[] = [];
      const client = connect(t, {
        onTraffic(step) {
          if (step.kind !== "request" || !("entropy" in step.message)) return;
          entropies.push(String(step.message.entropy));
        },
      });
      const created = await client.createGame({ ...QUIET, lobby: true });
      const invite = client.game(created.inviteToken);
      const ana = client.game((await invite.join({ name: "Ana" })).seatToken);
      await assert.rejects(ana.move("resign"), varaq.GameNotStarted);
      const playing = ana.play(firstMove);
      const joined = await invite.join({ name: "Ben" });
      assert.equal(joined.state.seats.map((seat) => seat.name).join(), "Ana,Ben");
      assert.notEqual(entropies[0], entropies[1]);
      const ben = client.game(joined.seatToken);
      await Promise.all([playing, ben.play(firstMove)]);
      const record = toJsonString(v1.GameRecordSchema, await ben.export());
      assert.ok(entropies.every((entropy) => entropy.length === 64 && record.includes(entropy)));

      const again = await ana.rematch();
      assert.equal((await ben.rematch()).gameId, again.gameId);
      await client.game(again.seatToken).join();
      const started = await client.gameById(again.gameId).start({ bot: v1.BotLevel.RANDOM });
      const bots = started.seats.map((seat) => seat.bot);
      assert.deepEqual(bots, [v1.BotLevel.UNSPECIFIED, v1.BotLevel.RANDOM]);
    });

    test("a rematch can be kept for the API key to open", async (t) => {
      const client = connect(t);
      const created = await client.createGame({ ...QUIET, rematch: v1.Rematch.API_KEY_ONLY });
      const seat = client.game(first(created.seatTokens));
      assert.equal((await seat.move("resign")).state.mayRematch, false);
      await assert.rejects(seat.rematch(), varaq.PermissionDenied);
      const opened = await client.gameById(created.gameId).rematch();
      assert.equal((await seat.rematch()).gameId, opened.gameId);
    });

    test("a bot delay of zero is a different request from none", async (t) => {
      const client = connect(t);
      const unset = { ...DUEL, requestId: varaq.newRequestId() };
      await client.createGame(unset);
      const zero = { ...unset, botDelay: varaq.durationFromMs(0) };
      await assert.rejects(client.createGame(zero), varaq.RequestIdReused);
    });

    test("a full table refuses an invite", async (t) => {
      const client = connect(t);
      const invite = client.game((await client.createGame({ ...DUEL, lobby: true })).inviteToken);
      await invite.join();
      await assert.rejects(invite.join(), varaq.TableFull);
    });

    test("a player's games are listed over several pages", async (t) => {
      const client = connect(t);
      const playerId = `${transport} & co/?`;
      const ids = [];
      for (const _ of upTo(5)) {
        ids.push((await client.createGame({ ...QUIET, seats: [{ playerId }, {}] })).gameId);
      }
      await client.gameById(ids.pop() as string).abandon();
      const games = await collect(
        client.games({ playerId, status: v1.GameStatus.ACTIVE, pageSize: 3 }),
      );
      assert.deepEqual(games.map((game) => game.gameId).sort(), ids.sort());
    });

    test("a wait is added to the timeout", async (t) => {
      const client = connect(t, { timeoutMs: 700, patienceMs: 0 });
      const { gameId } = await connect(t).createGame(QUIET);
      const began = performance.now();
      await client.gameById(gameId, { seat: 1 }).state({ waitMs: 900 });
      assert.ok(performance.now() - began > 850);
    });

    test("a signal or close stops a wait, a stream and a thinking bot", async (t) => {
      const client = connect(t);
      const { gameId } = await client.createGame(QUIET);
      const idle = client.gameById(gameId, { seat: 1 });
      const signal = AbortSignal.timeout(200);
      const stopped = [
        idle.state({ waitMs: 30_000, signal }),
        collect(idle.stream({ signal })),
        client.gameById(gameId, { seat: 0 }).play(() => new Promise(() => {}), { signal }),
      ];
      await Promise.all(stopped.map((call) => assert.rejects(call, { name: "TimeoutError" })));
      await assert.rejects(idle.state({ signal }), { name: "TimeoutError" });

      const stream = idle.stream();
      await next(stream);
      const open = [stream.next(), idle.state({ waitMs: 30_000 })];
      client.close();
      await Promise.all([...open, idle.state()].map((call) => assert.rejects(call, /is closed/)));
    });

    test("the hook sees each step, and cannot break a call", async (t) => {
      const complaints = t.mock.method(console, "error", () => {});
      const steps: string[] = [];
      const client = connect(t, {
        onTraffic({ callId, method, kind }) {
          steps.push(`${callId} ${method.name} ${kind}`);
          throw new Error("a faulty inspector");
        },
      });
      const game = client.gameById((await client.createGame(QUIET)).gameId);
      for await (const _ of game.stream()) break;
      await assert.rejects(game.export());
      assert.deepEqual(steps, [
        ...["request", "reply"].map((kind) => `1 CreateGame ${kind}`),
        ...["request", "message", "end"].map((kind) => `2 StreamEvents ${kind}`),
        ...["request", "error"].map((kind) => `3 ExportGame ${kind}`),
      ]);
      assert.equal(complaints.mock.callCount(), steps.length);
    });
  });
}
