import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { toJsonString } from "@bufbuild/protobuf";
import * as varaq from "varaq";
import { GameStatus, States } from "varaq/v1";
import { WebSocket } from "ws";
import { readUpTo, seatedAt } from "./support/seats.js";
import { API_KEY, Server } from "./support/server.js";
import * as tables from "./support/tables.js";
import { collect, eventually, next } from "./support/waiting.js";

const { DUEL, QUIET, TRANSPORTS, firstMove, upTo, versionsIn } = tables;
const SOLITAIRE = { rules: varaq.rules("klondike") };
const server = new Server();
const seated = seatedAt(server);
before(() => server.start());
after(() => server.remove());

for (const transport of TRANSPORTS) {
  describe(transport, { timeout: 120_000 }, () => {
    test("a bot plays a whole game on one stream", async (t) => {
      const { seat, link, steps, count } = await seated(t, transport, DUEL);
      assert.equal((await seat.play(firstMove)).status, GameStatus.FINISHED);
      assert.deepEqual([link.connections, count("request"), count("send")], [1, 1, 24]);
      assert.ok(steps.every((step) => step.method.name === "Play"));
      await eventually(() => count("end") === 1);
      assert.equal(count("error"), 0);
    });

    test("bots that pass at the same time each move once", async (t) => {
      const hearts = { rules: varaq.rules("hearts"), maxDeals: 1 };
      const { client, owner, count } = await seated(t, transport, hearts);
      const seats = [0, 1, 2, 3].map((seat) => client.gameById(owner.id, { seat }));
      await Promise.all(seats.map((seat) => seat.play(firstMove)));
      assert.deepEqual([count("send"), count("reply")], [56, 56]);
    });

    test("a bot's own error ends its play", async (t) => {
      const { seat } = await seated(t, transport, DUEL);
      const mistake = () => seat.move("resign", { expectedVersion: 9 }).then(String);
      await assert.rejects(seat.play(mistake), varaq.StaleVersion);
      await assert.rejects(
        seat.play(() => "dance"),
        varaq.UnreadableMove,
      );
    });

    test("moves are made inside the loop, and no update is lost", async (t) => {
      const { seat } = await seated(t, transport, DUEL);
      const stream = seat.connect({ afterVersion: 0, withChoices: true });
      const updates = [];
      const answers = [];
      for await (const update of stream) {
        updates.push(update);
        const { state } = update;
        if (state && varaq.hasEnded(state)) break;
        if (!state?.legalMoves.length) continue;
        assert.ok(state.choices.length > 0);
        answers.push(await stream.move(firstMove(state), { expectedVersion: state.version }));
      }
      assert.deepEqual(versionsIn(updates), upTo(stream.state?.version ?? 0));
      assert.equal(answers.length, 24);
      assert.deepEqual(
        updates.flatMap(({ answer }) => answer ?? []),
        answers,
      );
    });

    test("moves from outside the loop keep their order, and a refusal stops none", async (t) => {
      const { seat, steps } = await seated(t, transport, SOLITAIRE);
      const stream = seat.connect({ afterVersion: 0 });
      const reading = readUpTo(stream);
      const outcomes = await Promise.all(
        [
          stream.move("draw"),
          stream.move("move t1 t1"),
          stream.move("draw", { expectedVersion: 1 }),
          stream.move("draw", { expectedVersion: 2 ** 40 }),
          stream.move("x".repeat(600)),
          stream.move("draw", { requestId: "x".repeat(200) }),
          stream.move("resign"),
          stream.move("draw"),
        ].map((move) =>
          move.then(
            ({ version }) => version,
            ({ name }) => name,
          ),
        ),
      );
      const refusals = ["IllegalMove", "StaleVersion", "InvalidRequest", "TooLarge", "TooLarge"];
      assert.deepEqual(outcomes, [2, ...refusals, 3, "GameOver"]);
      assert.deepEqual(versionsIn(await reading), upTo(3));

      const { registry } = varaq;
      const shown = steps.map((step) =>
        step.kind === "message" ? toJsonString(step.method.output, step.message, { registry }) : "",
      );
      assert.match(shown.join(), /ILLEGAL_MOVE/);
    });

    test("a spectator follows, with states only where they are asked for", async (t) => {
      const { client, seat, owner } = await seated(t, transport, DUEL);
      const stream = client.game(await owner.issueToken()).connect({ states: States.ON_TURN });
      await assert.rejects(stream.move("resign"), varaq.PermissionDenied);
      const { version } = await seat.play(firstMove);
      const updates = await readUpTo(stream);
      assert.deepEqual(versionsIn(updates), upTo(version).slice(1));
      assert.deepEqual(
        updates.flatMap(({ state }) => state?.version ?? []),
        [1, version],
      );
    });

    for (const lost of ["losesRequests", "losesReplies"] as const) {
      test(`a move is made once over a link that ${lost}, the last one too`, async (t) => {
        const { seat, owner, link, count } = await seated(t, transport, SOLITAIRE);
        const stream = seat.connect({ afterVersion: 0 });
        const reading = readUpTo(stream);
        for (const [move, version] of [
          ["draw", 2],
          ["resign", 3],
        ] as const) {
          await eventually(() => stream.state?.version === version - 1);
          const sent = count("send");
          link[lost] = true;
          const answer = stream.move(move);
          await eventually(() => count("send") > sent);
          const stored = lost === "losesReplies" ? version : version - 1;
          await eventually(async () => (await owner.state()).version === stored);
          link.cut();
          assert.deepEqual([(await answer).move, (await answer).version], [move, version]);
        }
        assert.deepEqual(versionsIn(await reading), upTo(3));
        assert.equal((await owner.state()).version, 3);
      });
    }

    test("a move that gets no answer has the stream reopened", async (t) => {
      const { seat, link, count } = await seated(t, transport, SOLITAIRE, { timeoutMs: 1000 });
      const stream = seat.connect();
      await eventually(() => stream.state);
      link.losesReplies = true;
      const answer = stream.move("draw");
      await eventually(() => count("request") > 1);
      link.cut();
      assert.equal((await answer).version, 2);
    });

    test("a reopened stream repeats no state, and patience runs out", async (t) => {
      const { seat, link, count } = await seated(t, transport, QUIET, { patienceMs: 300 });
      const stream = seat.connect();
      const updates = stream[Symbol.asyncIterator]();
      await next(updates);
      stream.reconnect();
      await eventually(() => count("message") === 2);
      link.isDown = true;
      link.cut();
      const failed = [updates.next(), stream.move("resign")];
      await Promise.all(failed.map((each) => assert.rejects(each, varaq.Unavailable)));
    });

    test("a stream that is not read keeps little, and fetches the rest when it is", async (t) => {
      const { seat, count } = await seated(t, transport, SOLITAIRE);
      const stream = seat.connect({ afterVersion: 0 });
      for (const turn of upTo(300)) await stream.move(turn % 2 ? "draw" : "undo");
      assert.deepEqual([stream.state?.version, count("request")], [301, 1]);
      await stream.move("resign");
      const updates = await readUpTo(stream);
      assert.deepEqual(versionsIn(updates), upTo(302));
      assert.ok(updates.length < 260);
    });

    test("a replaced token ends the stream and its moves", async (t) => {
      const { seat, owner } = await seated(t, transport, QUIET);
      const stream = seat.connect();
      await eventually(() => stream.state);
      await owner.issueToken({ seat: 0 });
      await assert.rejects(collect(stream), varaq.NotFound);
      await assert.rejects(stream.move("resign"), varaq.NotFound);
    });

    test("closing ends the updates, and so does leaving the loop or a signal", async (t) => {
      const { seat, link } = await seated(t, transport, SOLITAIRE);
      const left = seat.connect();
      await readUpTo(left, 1);
      await assert.rejects(left.move("draw"), /is closed/);

      const stopping = new AbortController();
      const [closed, stopped] = [seat.connect(), seat.connect({ signal: stopping.signal })];
      await eventually(() => closed.state && stopped.state);
      link.losesRequests = true;
      const given = closed.move("draw", { signal: AbortSignal.timeout(50) });
      await assert.rejects(given, { name: "TimeoutError" });
      const moves = [
        assert.rejects(closed.move("draw"), /is closed/),
        assert.rejects(stopped.move("draw"), { name: "AbortError" }),
      ];
      closed.close();
      stopping.abort();
      await Promise.all(moves);
      assert.deepEqual(await collect(closed), []);
      await assert.rejects(collect(stopped), { name: "AbortError" });
    });
  });
}

test("the WebSocket can be the caller's own, and its URL has no token", async (t) => {
  const urls: string[] = [];
  const webSocket = (url: string) => {
    urls.push(url);
    return new WebSocket(url);
  };
  const transport = varaq.restTransport(`http://127.0.0.1:${server.ports.rest}`, { webSocket });
  const client = new varaq.Client(transport, { apiKey: API_KEY });
  t.after(() => client.close());
  const { gameId } = await client.createGame(DUEL);
  await client.gameById(gameId, { seat: 0 }).play(firstMove);
  assert.deepEqual(urls, [`ws://127.0.0.1:${server.ports.rest}/v1/games/${gameId}:play`]);
});

test("bots play on after the store has lost their last moves", async (t) => {
  const games = await Promise.all(TRANSPORTS.map((name) => seated(t, name, DUEL)));
  const backup = `${server.data}-backup`;
  t.after(() => rmSync(backup, { recursive: true }));
  await server.stop();
  cpSync(server.data, backup, { recursive: true });
  await server.start();

  let thinking = 0;
  const restored = eventually(() => thinking === games.length).then(async () => {
    await server.stop();
    rmSync(server.data, { recursive: true });
    cpSync(backup, server.data, { recursive: true });
    await server.start();
  });
  await Promise.all(
    games.map(async ({ seat }) => {
      let turns = 0;
      const final = await seat.play(async (state) => {
        if (++turns === 4) {
          thinking += 1;
          await restored;
        }
        return firstMove(state);
      });
      assert.deepEqual([final.status, turns], [GameStatus.FINISHED, 4 + 24]);
    }),
  );
});

test("a move that is rate limited is sent again", async (t) => {
  await server.stop();
  await server.start("--rate-limit", "4", "--rate-burst", "2");
  for (const transport of TRANSPORTS) {
    const { seat, steps } = await seated(t, transport, SOLITAIRE);
    const stream = seat.connect();
    const answers = await Promise.all(upTo(5).map(() => stream.move("draw")));
    assert.deepEqual(
      answers.map(({ version }) => version),
      [2, 3, 4, 5, 6],
    );
    const ofMoves = steps.filter(({ callId }) => callId > 1);
    assert.ok(
      ofMoves.some((step) => step.kind === "error" && step.error instanceof varaq.RateLimited),
    );
    stream.close();
  }
});
