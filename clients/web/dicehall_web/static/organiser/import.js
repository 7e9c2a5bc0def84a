// Importing an entry list: always a preview first.

/** @import {Entry} from "../tournament/event.js" */
/** @import {Editor} from "./editor.js" */

import { hall } from "../shell/session.js";
import { apiPath } from "../tournament/event.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { explain, toast } from "../ui/feedback.js";
import { field, form, input, select } from "../ui/forms.js";
import { grid, named } from "../ui/parts.js";
import { counted, listed } from "../ui/words.js";

/** @type {import("../ui/forms.js").Choices} */
const ENCODINGS = [
  ["", "Work it out"],
  ["cp1250", "Central European"],
  ["cp1251", "Cyrillic"],
  ["cp1253", "Greek"],
  ["cp1254", "Turkish"],
  ["cp932", "Japanese"],
  ["gb18030", "Chinese"],
  ["mac_roman", "Old Macintosh"],
];

/** @param {Editor} editor */
export function importEntries(editor) {
  const picker = input("file", { type: "file", accept: ".csv,.tsv,.txt,text/csv,text/plain" });
  const encoding = select("encoding", ENCODINGS);
  const preview = h("div", { class: "stack", role: "status" });
  let latest = 0;

  /** @type {(file: File) => Promise<import("../ui/dom.js").Child>} */
  async function tryOut(file) {
    // The bytes go as they are, for the server to decode; and those previewed are those imported.
    const body = new Uint8Array(await file.arrayBuffer());
    const query = { encoding: encoding.value || null };
    /** @type {{entries: Entry[], ignored_columns: string[], warnings: string[]}} */
    const found = await hall.request("POST", apiPath(editor.event, "/entries/import"), {
      body,
      query: { ...query, dry_run: true },
    });
    const size = counted(found.entries.length, "entry", "entries");
    const commit = async () => {
      await editor.call("POST", "/entries/import", body, query);
      box.close();
      toast(`Imported ${size}.`);
    };
    return [
      found.ignored_columns.length > 0 &&
        h("p", "notice", `Columns that are not used: ${listed(found.ignored_columns)}.`),
      found.warnings.map((warning) => h("p", "notice", warning)),
      h(
        "div",
        "preview",
        grid(
          "Preview",
          ["Seed", "Name", "#Rating"],
          found.entries.map(({ seed, name, rating }) => [seed, named(name), rating]),
        ),
      ),
      form(`Import ${size}`, commit),
    ];
  }

  async function showPreview() {
    const file = picker.files?.[0];
    const turn = ++latest;
    fill(preview);
    const content =
      file && (await tryOut(file).catch((error) => h("p", "problem", explain(error))));
    if (turn === latest) fill(preview, content);
  }

  picker.addEventListener("change", showPreview);
  // Otherwise choosing the same file again, once mended, is not a change.
  picker.addEventListener("click", () => (picker.value = ""));
  encoding.addEventListener("change", showPreview);
  const box = dialog(
    "Import entries",
    field(
      "CSV file",
      picker,
      "It needs a name column, and may have seed and rating. Nothing is added until you confirm.",
    ),
    field("Alphabet, if names look wrong", encoding),
    preview,
  );
}
