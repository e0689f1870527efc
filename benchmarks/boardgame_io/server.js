// boardgame.io on a Redis store. It ships none, so this is the leanest that meets its interface.
// Usage: node server.js PORT REDIS_SOCKET
const { Async } = require("boardgame.io/internal");
const { Origins, Server } = require("boardgame.io/server");
const { Redis } = require("ioredis");
const { Pasur } = require("./pasur.js");

const [port, path] = process.argv.slice(2);
const redis = new Redis({ path, enableAutoPipelining: true });
const json = JSON.stringify;

class RedisStore extends Async {
  async connect() {}

  async createMatch(id, { initialState, metadata }) {
    const state = json(initialState);
    await redis.hset(id, { state, initialState: state, metadata: json(metadata) });
  }

  async setState(id, state, deltalog = []) {
    const entries = deltalog.map((entry) => json(entry));
    await Promise.all([
      redis.hset(id, "state", json(state)),
      entries.length && redis.rpush(`${id}:log`, ...entries),
    ]);
  }

  async setMetadata(id, metadata) {
    await redis.hset(id, "metadata", json(metadata));
  }

  async fetch(id, wanted) {
    const names = ["state", "metadata", "initialState"].filter((name) => wanted[name]);
    const values = await redis.hmget(id, ...names);
    /** @type {any} */
    const found = Object.fromEntries(names.map((name, at) => [name, JSON.parse(values[at])]));
    if (wanted.log) found.log = (await redis.lrange(`${id}:log`, 0, -1)).map((e) => JSON.parse(e));
    return found;
  }

  async wipe(id) {
    await redis.del(id, `${id}:log`);
  }
}

const { app, run } = Server({ games: [Pasur], db: new RedisStore(), origins: [Origins.LOCALHOST] });
const listen = app.listen.bind(app);
app.listen = /** @type {any} */ ((number, done) => listen(number, "127.0.0.1", done));
run(Number(port), () => console.log("ready"));
