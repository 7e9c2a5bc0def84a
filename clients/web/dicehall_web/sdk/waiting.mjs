// Delays and random keys for the rest of the SDK.

/**
 * Resolves after `ms`, or rejects as soon as the signal aborts.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function sleep(ms, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/**
 * The pause after so many failures in a row. The jitter spreads out the return of all the
 * clients that one restart dropped together.
 * @param {number} failures
 */
export function backoff(failures) {
  return Math.min(50 * 2 ** failures, 4000) * (0.5 + Math.random() / 2);
}

/** 128 random bits in hex. Unlike `randomUUID`, this works on pages served over plain HTTP. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
