import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { rules } from "varaq";
import { GameStatus } from "varaq/v1";
import { PACKAGE_ROOT, Server } from "./support/server.js";
import { BOT, connect, first, firstMove, TRANSPORTS } from "./support/tables.js";

const HIGH_CARD = join(PACKAGE_ROOT, "../../tests/plugins/high_card.py:HIGH_CARD");

const server = new Server();
before(() => server.start("--game", HIGH_CARD));
after(() => server.remove());

for (const transport of TRANSPORTS) {
  test(`a plug-in is created and played over ${transport}`, async (t) => {
    const client = connect(t, transport, server.ports[transport]);
    const bonus = { lucky_card: "QS", points: -2 };
    const options = { hand_size: 2, pace: "very_fast", limit: null, bonus, barred: ["2C"] };
    const created = await client.createGame({
      rules: rules("custom", { name: "high_card", options }),
      seats: [{}, BOT],
    });
    const game = client.game(first(created.seatTokens));
    const { status, details, rules: played } = await game.play(firstMove);

    assert.equal(status, GameStatus.FINISHED);
    assert.ok(played?.game.case === "custom" && details.case === "custom");
    const defaults = { deals: 1, open_stock: false, style: "plain", motto: "" };
    assert.deepEqual(played.game.value.options, { ...defaults, ...options });
    assert.equal(details.value.tricks_played, 2);

    const told = [];
    for await (const { events } of game.stream({ afterVersion: 0 })) {
      for (const { kind } of events.flatMap(({ effects }) => effects)) {
        if (kind.case === "custom") told.push(kind.value);
      }
    }
    assert.deepEqual(
      told.map(({ name }) => name),
      ["trick_won", "trick_won", "game_won"],
    );
    assert.deepEqual(
      told.flatMap(({ fields }) => fields?.top_card ?? []),
      details.value.best_cards,
    );
  });
}
