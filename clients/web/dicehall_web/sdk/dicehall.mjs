// The Dicehall SDK, for browsers and Node. It has no dependencies and holds no rules.

export { Dicehall } from "./client.mjs";
export { DicehallError } from "./http.mjs";
export { verifyDice } from "./verify.mjs";
export * from "./types.mjs";
