// Importing an entry list: always a preview first.

/** @import {Entry} from "../tournament/event.js" */
/** @import {Editor} from "./editor.js" */

import { hall } from "../shell/session.js";
import { apiPath } from "../tournament/event.js";
import { dialog } from "../ui/dialog.js";
import { fill, h, set } from "../ui/dom.js";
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

const ACCEPTED = ".xlsx,.csv,.tsv,.txt,text/csv,text/plain";

/** @typedef {{number: number, heading: string | null, role: string | null, examples: string[]}} Column */
/** @typedef {{columns: Column[], header_row: number | null, sheet: string | null, sheets: string[]}} Layout */
/** @typedef {Record<string, string>} Chosen the import's query, as far as the organiser has set it */

/** @type {(columns: Column[], ...roles: string[]) => number} */
const columnFor = (columns, ...roles) =>
  roles.map((wanted) => columns.find(({ role }) => role === wanted)).find(Boolean)?.number ?? 0;

/**
 * A menu for each thing that can be chosen, showing what the server took.
 * @param {Layout} layout
 * @param {(changes: Chosen, afresh?: boolean) => void} choose
 */
function choosers({ columns, header_row, sheet, sheets }, choose) {
  const first = columnFor(columns, "first_name", "name", "surname");
  const second = columnFor(
    columns.filter(({ number }) => number !== first),
    "surname",
    "name",
  );
  /** @type {import("../ui/forms.js").Choices} */
  const offered = columns.map(({ number, heading, examples }) => [
    number,
    heading ?? `Column ${number}: ${examples[0]}`,
  ]);
  const names = { name_column: String(first || ""), surname_column: String(second) };
  /** @type {(label: string, name: string, choices: import("../ui/forms.js").Choices, now: unknown, kept?: Chosen) => HTMLElement} */
  const menu = (label, name, choices, now, kept) => {
    const control = select(name, choices, now);
    const onchange = () => choose({ ...kept, [name]: control.value }, name === "sheet");
    return field(label, set(control, { onchange, "data-key": name }));
  };
  /** @type {import("../ui/forms.js").Choices} */
  const orNone = [[0, "None"], ...offered];
  const rows = new Set([1, 2, 3, 4, 5, header_row ?? 1]);
  return h(
    "div",
    "fields",
    sheets.length > 1 &&
      menu(
        "Sheet",
        "sheet",
        sheets.map((name) => [name, name]),
        sheet,
      ),
    menu("Name", "name_column", first ? offered : [["", "Choose…"], ...offered], first, names),
    menu("Surname, if apart", "surname_column", orNone, second, names),
    menu("Rating", "rating_column", orNone, columnFor(columns, "rating")),
    menu("Seed or rank", "seed_column", orNone, columnFor(columns, "seed", "rank")),
    menu(
      "Headings",
      "header_row",
      [0, ...rows].map((row) => [row, row ? `In row ${row}` : "None"]),
      header_row ?? 0,
    ),
  );
}

/** @param {Editor} editor */
export function importEntries(editor) {
  const picker = input("file", { type: "file", accept: ACCEPTED });
  const encoding = select("encoding", ENCODINGS);
  const menus = h("div");
  const preview = h("div", { class: "stack", role: "status" });
  /** @type {Chosen} */
  let chosen = {};
  let latest = 0;

  /** @type {(path: string, body: Uint8Array, query: Record<string, any>) => Promise<any>} */
  const send = (path, body, query) =>
    hall.request("POST", apiPath(editor.event, `/entries/import${path}`), { body, query });

  /** @type {(file: File) => Promise<[Layout | null, import("../ui/dom.js").Child]>} */
  async function tryOut(file) {
    // The bytes go as they are, for the server to decode; and those previewed are those imported.
    const body = new Uint8Array(await file.arrayBuffer());
    const query = { ...chosen, encoding: encoding.value || null };
    /** @type {Layout & {entries: Entry[], ignored_columns: string[], warnings: string[]}} */
    let found;
    try {
      found = await send("", body, { ...query, dry_run: true });
    } catch (error) {
      // Choosing other columns may be the cure.
      const layout = await send("/columns", body, query).catch(() => null);
      return [layout, h("p", "problem", explain(error))];
    }
    const size = counted(found.entries.length, "entry", "entries");
    const commit = async () => {
      await editor.call("POST", "/entries/import", body, query);
      box.close();
      toast(`Imported ${size}.`);
    };
    const rows = found.entries.map(({ seed, name, rating }) => [seed, named(name), rating]);
    const content = [
      found.ignored_columns.length > 0 &&
        h("p", "notice", `Columns that are not used: ${listed(found.ignored_columns)}.`),
      found.warnings.map((warning) => h("p", "notice", warning)),
      h("div", "preview", grid("Preview", ["Seed", "Name", "#Rating"], rows)),
      form(`Import ${size}`, commit),
    ];
    return [found, content];
  }

  /** @type {(changes?: Chosen, afresh?: boolean) => Promise<void>} */
  async function showPreview(changes, afresh = false) {
    chosen = { ...(afresh ? {} : chosen), ...changes };
    const file = picker.files?.[0];
    const turn = ++latest;
    fill(preview);
    if (!file) return fill(menus);
    const [layout, content] = await tryOut(file).catch(
      (error) => /** @type {const} */ ([null, h("p", "problem", explain(error))]),
    );
    if (turn !== latest) return;
    if (layout || afresh)
      fill(menus, layout?.columns.length ? choosers(layout, showPreview) : null);
    fill(preview, content);
  }

  picker.addEventListener("change", () => showPreview({}, true));
  // Otherwise choosing the same file again, once mended, is not a change.
  picker.addEventListener("click", () => (picker.value = ""));
  encoding.addEventListener("change", () => showPreview());
  const box = dialog(
    "Import entries",
    field(
      "List",
      picker,
      "An .xlsx workbook, a CSV file, or a name on each line. Nothing is added until you confirm.",
    ),
    field("Alphabet, if names look wrong", encoding),
    menus,
    preview,
  );
}
