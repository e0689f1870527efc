// Plays one deal at each of several tables. It prints "ready" once all are seated, starts on a line
// of input, and prints the seconds taken, by the whole and by each move. A move waits until all four
// players have the last.
// Usage: node load.js PORT TABLES
const { once } = require("node:events");
const readline = require("node:readline");
const { io } = require("socket.io-client");
const { captures } = require("./pasur.js");

const [port, tables] = process.argv.slice(2);
const base = `http://127.0.0.1:${port}`;

async function post(path, body) {
  const request = { method: "POST", headers: { "content-type": "application/json" } };
  const reply = await fetch(`${base}/games/pasur/${path}`, {
    ...request,
    body: JSON.stringify(body),
  });
  return reply.json();
}

const next = (socket, event) => new Promise((got) => socket.once(event, (_, data) => got(data)));

async function seatPlayers() {
  const { matchID } = await post("create", { numPlayers: 4 });
  const players = [];
  for (const playerID of ["0", "1", "2", "3"]) {
    const joined = await post(`${matchID}/join`, { playerID, playerName: playerID });
    const credentials = joined.playerCredentials;
    const socket = io(`${base}/pasur`, { transports: ["websocket"], forceNew: true });
    socket.emit("sync", matchID, playerID, credentials, 4);
    players.push({
      matchID,
      playerID,
      credentials,
      socket,
      state: (await next(socket, "sync")).state,
    });
  }
  return players;
}

async function playDeal(players) {
  const delays = [];
  for (let moves = 0; !players[0].state.ctx.gameover; moves++) {
    const { matchID, playerID, credentials, socket, state } = players[moves % 4];
    const card = state.G.hands[playerID][0];
    const args = [card, captures(card, state.G.table)[0]];
    const action = { type: "MAKE_MOVE", payload: { type: "play", args, playerID, credentials } };
    const sent = performance.now();
    socket.emit("update", action, state._stateID, matchID, playerID);
    await Promise.all(
      players.map(async (player) => {
        player.state = await next(player.socket, "update");
      }),
    );
    delays.push((performance.now() - sent) / 1000);
  }
  return delays;
}

async function main() {
  const input = readline.createInterface({ input: process.stdin });
  const seated = await Promise.all(Array.from({ length: Number(tables) }, seatPlayers));
  console.log("ready");
  await once(input, "line");
  const started = performance.now();
  const delays = await Promise.all(seated.map(playDeal));
  console.log(JSON.stringify([(performance.now() - started) / 1000, delays.flat()]));
  await once(input, "close");
  process.exit(0);
}

main();
