import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";

import { hmacSha256, sha256 } from "../../../clients/web/dicehall_web/sdk/sha256.mjs";
import { drawDice } from "../../../clients/web/dicehall_web/sdk/verify.mjs";

const bytes = (length, step = 37) => Uint8Array.from({ length }, (_, at) => at * step + length);

test("SHA-256 agrees with Node's at every length across several blocks", () => {
  for (const length of [...Array(300).keys(), 70_000]) {
    const expected = createHash("sha256").update(bytes(length)).digest();
    assert.deepEqual(Buffer.from(sha256(bytes(length))), expected);
  }
});

test("HMAC agrees with Node's for keys shorter and longer than a block", () => {
  for (const keyLength of [0, 1, 32, 63, 64, 65, 200]) {
    for (const length of [0, 9, 55, 56, 64, 130]) {
      const [key, message] = [bytes(keyLength, 11), bytes(length)];
      const expected = createHmac("sha256", key).update(message).digest();
      assert.deepEqual(Buffer.from(hmacSha256(key, message)), expected);
    }
  }
});

test("the protocol's test vector gives its dice", () => {
  const secret = Uint8Array.from(Array(32).keys());
  assert.deepEqual(drawDice(secret, 0, "abc", 0, 6), [3, 2, 2, 2, 3, 2]);
});
