// The console's page of files to download.

/** @import {Editor} from "./editor.js" */

import { hall } from "../shell/session.js";
import { apiPath } from "../tournament/event.js";
import { h } from "../ui/dom.js";
import { item, list } from "../ui/parts.js";
import { download, downloadJson } from "../ui/share.js";
import { titled } from "../ui/words.js";
import { action } from "./editor.js";

/** @param {Editor} editor */
export async function filesSection({ event }) {
  const files = ["standings", "pairings", "crosstable", "entries"].map((what) => {
    const path = apiPath(event, `/${what}`);
    const name = `${event.name} ${what}`;
    const csv = (/** @type {string} */ delimiter) => async () =>
      download(await hall.get(path, { format: "csv", delimiter }), `${name}.csv`);
    const json = async () => downloadJson({ [what]: await hall.all(path, what) }, `${name}.json`);
    return item(
      titled(what),
      "",
      action("CSV", what, csv("comma")),
      action("CSV with semicolons", what, csv("semicolon")),
      action("JSON", what, json),
    );
  });
  return [
    list(files, ""),
    h("small", "", "Where Excel writes decimals with a comma, take the file with semicolons."),
  ];
}
