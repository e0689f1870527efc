import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Client, Unavailable } from "varaq";
import { grpcTransport } from "varaq/grpc";
import { Server } from "./support/server.js";

test("gRPC over TLS trusts the given authority, and no stranger", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "varaq-tls-"));
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const server = new Server();
  t.after(() => server.remove());
  t.after(() => rmSync(folder, { recursive: true }));
  const selfSign = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...selfSign, "-out", cert, "-keyout", key], { stdio: "pipe" });
  await server.start("--tls-cert", cert, "--tls-key", key);

  const address = `https://localhost:${server.ports.grpc}`;
  const trusting = new Client(grpcTransport(address, { rootCertificates: readFileSync(cert) }));
  t.after(() => trusting.close());
  assert.ok((await trusting.rulesets()).length > 0);

  const wary = new Client(grpcTransport(address), { patienceMs: 0 });
  t.after(() => wary.close());
  await assert.rejects(wary.rulesets(), Unavailable);
});
