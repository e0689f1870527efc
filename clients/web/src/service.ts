// The page's one client. Every request that the page makes goes through it.

import { Client, type ConnectionState, restTransport, type Traffic, Unavailable } from "varaq";
import { Store } from "./store.js";

const STEPS_KEPT = 80;

export const connection = new Store<ConnectionState>("connected");

/** Whether the service is there, but without the plug-in of the game that the page follows. */
export const lacksPlugin = new Store(false);

/** The latest steps of the client's calls, oldest first, for the inspector. */
export const traffic = new Store<(Traffic & { serial: number })[]>([]);

export const client = new Client(restTransport(new URL(".", location.href)), {
  patienceMs: Number.POSITIVE_INFINITY,
  onConnection: (state) => connection.set(state),
  onTraffic(step) {
    if (step.kind !== "request" && step.kind !== "send")
      lacksPlugin.set(step.kind === "error" && isMissingPlugin(step.error));
    const serial = (traffic.value.at(-1)?.serial ?? 0) + 1;
    traffic.set([...traffic.value.slice(1 - STEPS_KEPT), { ...step, serial }]);
  },
});

function isMissingPlugin(error: unknown): boolean {
  return error instanceof Unavailable && error.rule === "missing_plugin";
}
