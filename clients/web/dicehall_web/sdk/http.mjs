// One call to the REST API, sent again for as long as that is safe and worthwhile.

import { backoff, sleep } from "./waiting.mjs";

const ANSWER_WITHIN = 15_000;

/** A refusal by the server, or (`status` 0, `code` "unreachable") no answer at all. */
export class DicehallError extends Error {
  /**
   * @param {number} status
   * @param {Record<string, any>} problem the server's whole answer
   * @param {ErrorOptions} [options]
   */
  constructor(status, problem, options) {
    super(problem.detail, options);
    this.name = "DicehallError";
    this.status = status;
    /** @type {string} */
    this.code = problem.code;
    /** @type {number | undefined} seconds */
    this.retryAfter = problem.retry_after;
    this.problem = problem;
  }

  /** Whether the same call may succeed later. */
  get transient() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * @typedef {object} Call
 * @property {URL} url
 * @property {RequestInit} init
 * @property {boolean} repeatable whether sending it twice is the same as sending it once
 * @property {number} patience milliseconds to keep trying for
 * @property {AbortSignal} [signal]
 * @property {(error: DicehallError) => void} [onRetry]
 */

/**
 * @param {typeof fetch} fetcher
 * @param {Call} call
 * @returns {Promise<any>} parsed JSON, a Blob for any other content, or null for none
 */
export async function send(fetcher, call) {
  const giveUp = Date.now() + call.patience;
  for (let failures = 0; ; failures++) {
    try {
      return await sendOnce(fetcher, call);
    } catch (error) {
      if (!(error instanceof DicehallError && error.transient)) throw error;
      // A 429 changed nothing. After anything else the outcome is unknown.
      if (!call.repeatable && error.status !== 429) throw error;
      const pause = backoff(failures) + (error.retryAfter ?? 0) * 1000;
      if (Date.now() + pause > giveUp) throw error;
      call.onRetry?.(error);
      await sleep(pause, call.signal);
    }
  }
}

/**
 * @param {typeof fetch} fetcher
 * @param {Call} call
 */
async function sendOnce(fetcher, { url, init, signal }) {
  signal?.throwIfAborted();
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const timer = setTimeout(abort, ANSWER_WITHIN);
  signal?.addEventListener("abort", abort);
  let response, content;
  try {
    response = await fetcher(url, { ...init, signal: attempt.signal });
    if (response.status === 204) return null;
    const json = response.headers.get("Content-Type")?.includes("json");
    content = await (json ? response.json() : response.blob());
  } catch (cause) {
    signal?.throwIfAborted();
    const detail = `The server at ${url.origin} cannot be reached. Check the connection.`;
    throw new DicehallError(0, { code: "unreachable", detail }, { cause });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
  if (response.ok) return content;
  // A proxy's error page has neither code nor detail.
  throw new DicehallError(response.status, {
    code: response.status >= 500 ? "unavailable" : "unknown",
    detail: `The server answered with status ${response.status}. Try again in a moment.`,
    retry_after: Number(response.headers.get("Retry-After")) || undefined,
    ...content,
  });
}
