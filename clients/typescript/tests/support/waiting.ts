import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export async function eventually(condition: () => unknown, ms = 20_000): Promise<void> {
  const deadline = performance.now() + ms;
  while (!(await condition())) {
    assert.ok(performance.now() < deadline, `timed out waiting for ${condition}`);
    await sleep(10);
  }
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

export async function next<T>(items: AsyncGenerator<T, void>): Promise<T> {
  const item = await items.next();
  assert.ok(!item.done, "the stream has ended");
  return item.value;
}
