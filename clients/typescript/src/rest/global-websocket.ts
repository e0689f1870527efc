// What "#websocket" is outside Node. In Node it is the package `ws`: see package.json.

export const { WebSocket } = globalThis;
