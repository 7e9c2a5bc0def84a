// Where players are paired again at once, each is taken to the next match without a click.

/** @import {Tournament} from "./event.js" */

import { sleep } from "../../sdk/waiting.mjs";
import { go } from "../shell/router.js";
import { hall } from "../shell/session.js";
import { tabStorage } from "../shell/storage.js";
import { hallPath } from "../ui/address.js";
import { loadFormats } from "./formats.js";
import { stageTraits } from "./stages.js";

const TIME_TO_READ_THE_RESULT = 3000;

/** Once for each match, so that a player can come back to see the standings or to pause. @type {(event: Tournament, match: string) => void} */
export function goToArenaMatch(event, match) {
  if (!stageTraits(event).continuous || tabStorage.get("takenTo") === match) return;
  if (document.querySelector("dialog")) return;
  tabStorage.set("takenTo", match);
  go(`/m/${match}`);
}

/** From the table of the match before, if the player is still there. @type {(tournament: string, match: string) => Promise<void>} */
export async function moveOnFromTable(tournament, match) {
  const here = hallPath();
  const previous = here.match(/^\/m\/([^/]+)$/)?.[1];
  if (!previous) return;
  const [event, table] = await Promise.all([
    hall.tournaments.get(tournament),
    hall.match(previous),
    loadFormats(),
    sleep(TIME_TO_READ_THE_RESULT),
  ]);
  if (hallPath() === `/m/${match}`) tabStorage.set("takenTo", match);
  if (table.tournament === tournament && hallPath() === here) goToArenaMatch(event, match);
}
