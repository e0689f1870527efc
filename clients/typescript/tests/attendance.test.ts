import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import * as varaq from "varaq";
import { Cause, Chat, type Event, GameStatus } from "varaq/v1";
import { seatedAt } from "./support/seats.js";
import { Server } from "./support/server.js";
import { BOT, connect, DUEL, firstMove, QUIET, TRANSPORTS } from "./support/tables.js";
import { collect, eventually } from "./support/waiting.js";

const server = new Server();
const seated = seatedAt(server);
before(() => server.start());
after(() => server.remove());

const countOf = (effect: string, events: Event[]) =>
  events.flatMap(({ effects }) => effects).filter(({ kind }) => kind.case === effect).length;
const refusalsIn = (steps: varaq.Traffic[]) =>
  steps.flatMap((step) => (step.kind === "error" ? (step.error as Error).name : []));
const returnsIn = (steps: varaq.Traffic[]) =>
  steps.filter(({ kind, method }) => kind === "request" && method.name === "ReturnToGame").length;

for (const transport of TRANSPORTS) {
  describe(transport, { timeout: 120_000 }, () => {
    test("a player joins by id, leaves a lobby, and is kicked from it", async (t) => {
      const { client, owner } = await seated(t, transport, { ...QUIET, lobby: true });
      const join = async () => client.game((await owner.join({ playerId: "ana" })).seatToken);
      const ana = await join();
      assert.equal((await (await join()).state()).seats[0]?.playerId, "ana");
      assert.equal((await ana.leave({ requestId: "bye" }))?.seats[0]?.free, true);
      assert.equal(await ana.leave({ requestId: "bye" }), undefined);

      const stream = (await join()).connect();
      await eventually(() => stream.state);
      assert.equal((await client.gameById(owner.id, { seat: 0 }).leave())?.seats[0]?.free, true);
      await assert.rejects(collect(stream), varaq.NotFound);
    });

    test("a seat leaves and returns, and the owner pauses and resumes", async (t) => {
      const { seat, owner } = await seated(t, transport, { ...DUEL, standIns: true });
      assert.equal((await seat.leave())?.seats[0]?.away, true);
      assert.equal((await seat.returnToGame()).seats[0]?.away, false);
      assert.equal((await owner.pause()).paused, true);
      await assert.rejects(seat.move("resign"), varaq.GamePaused);
      assert.equal((await owner.resume()).paused, false);
      await assert.rejects((await seated(t, transport, DUEL)).seat.leave(), varaq.StandInsOff);
    });

    test("games are listed by ruleset and by time", async (t) => {
      const client = connect(t, transport, server.ports[transport]);
      const playerId = `filters-${transport}`;
      const pasur = await client.createGame({ ...DUEL, seats: [{ playerId }, BOT] });
      const between = new Date(Date.now() + 1);
      await eventually(() => Date.now() > between.getTime() + 1);
      const klondike = await client.createGame({
        rules: varaq.rules("klondike"),
        seats: [{ playerId }],
      });
      const listed = async (filter: varaq.GameFilter) =>
        (await collect(client.games({ playerId, ...filter }))).map(({ gameId }) => gameId);
      assert.deepEqual(await listed({ ruleset: "pasur" }), [pasur.gameId]);
      assert.deepEqual(await listed({ createdBefore: between }), [pasur.gameId]);
      assert.deepEqual(await listed({ createdAfter: between }), [klondike.gameId]);
    });

    test("a bot sits out a pause, and answers no chat or presence with a move", async (t) => {
      const table = { ...DUEL, chat: Chat.TEXT };
      const { seat, owner, steps, count } = await seated(t, transport, table);
      let turns = 0;
      const playing = seat.play(async (state) => {
        if (++turns === 3) await owner.pause();
        if (turns === 6) await seat.react("thinking");
        if (turns === 9) await owner.pause().then(() => owner.resume());
        return firstMove(state);
      });
      await eventually(() => count("error") > 0);
      await seat.react("hurry");
      await owner.resume();
      assert.equal((await playing).status, GameStatus.FINISHED);
      assert.deepEqual([turns, refusalsIn(steps)], [24 + 1, ["GamePaused"]]);
    });

    test("a bot takes back a seat that is away, or goes away while others are to act", async (t) => {
      const table = { ...QUIET, standIns: true };
      const { seat, owner, sound, steps } = await seated(t, transport, table);
      const isBack = async () => !(await owner.state()).seats[0]?.away;
      const other = sound.gameById(owner.id, { seat: 1 });
      await seat.move(firstMove(await seat.state()));
      await seat.leave();
      const playing = seat.play(firstMove);
      await eventually(isBack);
      await seat.leave();
      await eventually(isBack);
      await Promise.all([playing, other.play(firstMove)]);
      const moves = (await collect(owner.events())).filter(({ move }) => move);
      assert.ok(moves.every(({ cause }) => cause === Cause.PLAYER));
      assert.equal(returnsIn(steps), 2);
    });

    test("a bot that loses a race to its stand-in plays on", async (t) => {
      const table = { ...QUIET, standIns: true };
      const { seat, owner, sound, steps } = await seated(t, transport, table);
      const playing = seat.play(async (state) => {
        if (state.version === 1) {
          await seat.leave();
          await eventually(async () => (await owner.state()).toAct.includes(1));
        }
        return firstMove(state);
      });
      await eventually(() => returnsIn(steps) > 0);
      await Promise.all([playing, sound.gameById(owner.id, { seat: 1 }).play(firstMove)]);
      assert.deepEqual([refusalsIn(steps), returnsIn(steps)], [["StaleVersion"], 1]);
    });

    test("a bot that always runs out of time returns once for each absence", async (t) => {
      const clock = { turn: varaq.durationFromMs(1000), maxTimeouts: 1 };
      const { seat, owner, steps } = await seated(t, transport, { ...DUEL, standIns: true, clock });
      let turns = 0;
      await seat.play(async (state) => {
        if (++turns > 3) await owner.abandon();
        else await eventually(async () => (await owner.state()).seats[0]?.away);
        return firstMove(state);
      });
      const absences = countOf("seatWentAway", await collect(owner.events()));
      assert.deepEqual([absences, returnsIn(steps)], [3, 3]);
    });
  });
}
