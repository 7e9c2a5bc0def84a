// The console's audit log.

/** @import {Editor} from "./editor.js" */

import { hall } from "../shell/session.js";
import { apiPath } from "../tournament/event.js";
import { item, list, paged } from "../ui/parts.js";
import { moment } from "../ui/words.js";

/** @param {Editor} editor */
export function logSection({ event }) {
  /** @param {Record<string, any>[]} lines */
  const draw = (lines) =>
    list(
      lines.map(({ at, text, reason, account_name }) =>
        item(text, [moment(at), account_name, reason && `“${reason}”`].filter(Boolean).join(" · ")),
      ),
      "Nothing has happened yet.",
    );
  return paged((cursor) => hall.get(apiPath(event, "/audit"), { cursor }), "audit", draw);
}
