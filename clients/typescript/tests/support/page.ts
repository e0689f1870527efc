// Runs in the browser: plays the game that the page's address names, and prints what it saw.

import { Client, restTransport, VaraqError } from "varaq";
import type { PlayRequest } from "varaq/v1";

const query = new URLSearchParams(location.search);
const seen = {
  isSecureContext,
  versions: [] as number[],
  states: [] as string[],
  requestIds: [] as unknown[],
  violations: [] as string[],
  refusal: "",
  finalVersion: 0,
};
export type Seen = typeof seen;

document.addEventListener("securitypolicyviolation", (event) => {
  seen.violations.push(event.blockedURI);
});
const client = new Client(restTransport(query.get("service") ?? ""), {
  onConnection: (state) => seen.states.push(state),
  onTraffic(step) {
    if (step.kind !== "send") return;
    const { request } = step.message as PlayRequest;
    if (request.case === "move") seen.requestIds.push(request.value.requestId);
  },
});
const game = client.game((await client.game(query.get("invite") ?? "").join()).seatToken);

async function follow() {
  for await (const { events } of game.stream({ afterVersion: 0 })) {
    seen.versions.push(...events.map((event) => event.version));
    document.title = "following";
  }
}

await game.move("dance").catch((error) => {
  if (error instanceof VaraqError) seen.refusal = error.name;
});
const [final] = await Promise.all([game.play((state) => state.legalMoves[0] ?? ""), follow()]);
seen.finalVersion = final.version;
document.body.appendChild(document.createElement("output")).textContent = JSON.stringify(seen);
