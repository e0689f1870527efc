// `crypto.randomUUID` is missing on plain-http origins, but `getRandomValues` is everywhere.

function randomHex(bytes: number): string {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

/** A version 4 UUID. */
export function newRequestId(): string {
  const hex = randomHex(16);
  const variant = "89ab"[Number.parseInt(hex.charAt(16), 16) % 4];
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})/, `$1-$2-4$3-${variant}$4-`);
}

/** 256 random bits, as text. */
export function newEntropy(): string {
  return randomHex(32);
}
