// What the tournament pages share: the shapes, the words, and staying up to date.

import { account, hall, keepFresh, onAbort } from "../shell/session.js";
import { badge, linkButton } from "../ui/parts.js";
import { counted, gameName, number, titled } from "../ui/words.js";
import { formatName, loadFormats } from "./formats.js";
import { stageOf, stageTraits } from "./stages.js";

/** @typedef {{id: string, name: string, format: string, status: string, round: number} & Record<string, any>} Tournament */
/** @typedef {{id: string, name: string, seed: number, status: string} & Record<string, any>} Entry */
/** @typedef {{winners: string[], forfeits: string[], totals: Record<string, number>, reason?: string | null}} PairingResult */
/** @typedef {{id: string, round: number, entries: string[], names: string[], matches: string[], result: PairingResult | null} & Record<string, any>} Pairing */
/** @typedef {{organiser: boolean, invited: boolean, entry: Entry | null, pairing: Pairing | null, match: string | null, no_show_at?: string | null}} Me */
/** @typedef {() => Promise<void>} Refresh */

/** @type {Me} */
const STRANGER = { organiser: false, invited: false, entry: null, pairing: null, match: null };

/** @type {(event: {id: string}, rest?: string) => string} */
export const apiPath = ({ id }, rest = "") => `/v1/tournaments/${id}${rest}`;

/** @param {Tournament} event */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";

/** @param {number} value */
export const points = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });

/** @param {Tournament} event */
export function statusBadge(event) {
  const { status, paused, round, rounds, awaiting_cut } = event;
  if (status === "open") return badge("Open", "good");
  if (status !== "running") return badge(titled(status));
  if (paused) return badge("Paused", "bad");
  if (awaiting_cut) return badge("The cut is next", "gold");
  if (stageTraits(event).continuous) return badge("Under way", "gold");
  return badge(`Round ${round}${rounds ? ` of ${rounds}` : ""}`, "gold");
}

/** @type {(event: Tournament, stage: number) => string} */
function stageOutline(event, stage) {
  const { take, format, groups, best_of, games_per_round } = stageOf(event, stage);
  return [
    take && `then the top ${number(take)}: `,
    formatName({ format }),
    groups > 1 && ` in ${groups} groups`,
    best_of > 1 && `, best of ${best_of}`,
    games_per_round > 1 && `, ${games_per_round} games a round`,
  ]
    .filter(Boolean)
    .join("");
}

/**
 * `entry_count` leaves out those who have left, whom the lists of a started event still show. So by
 * default it is given only before the start.
 * @param {Tournament} event
 */
export function outline(event, count = event.status === "open") {
  const { game, stages, entry_count, max_entries, online, rated } = event;
  return [
    gameName(game),
    ...stages.map((/** @type {{number: number}} */ stage) => stageOutline(event, stage.number)),
    count &&
      counted(entry_count, "entry", "entries") + (max_entries ? ` of ${number(max_entries)}` : ""),
    !online && "real dice",
    rated && "rated",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A link to the season that the event is part of, if any. @param {string} id */
export async function seasonLink(id) {
  const { season } = await hall.get(apiPath({ id }, "/season"));
  return season && linkButton(`/s/${season.id}`, "Season", "small");
}

/** @param {string} id @returns {Promise<[Tournament, Me]>} */
export async function loadEvent(id) {
  const me = account ? hall.tournaments.myPart(id) : STRANGER;
  const [event, part] = await Promise.all([hall.tournaments.get(id), me, loadFormats()]);
  return [event, part];
}

/**
 * Draw a tournament now, and again whenever it changes.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(event: Tournament, me: Me, refresh: Refresh) => unknown} draw
 */
export async function live(id, signal, draw) {
  onAbort(signal, hall.watch(`tournament:${id}`));
  const refresh = async () => void (await draw(...(await loadEvent(id)), queued));
  /** @type {Promise<void>} */
  let latest = Promise.resolve();
  // One at a time, so that an older reading never lands on a newer one.
  const queued = () => (latest = latest.then(refresh, refresh));
  keepFresh(signal, ["tournament", "notice"], queued);
  await queued();
}
