// Handing a link to someone else: to copy, to share, or to scan.

import { hall, server } from "../shell/session.js";
import { HALL_URL } from "./address.js";
import { fill, h, svg } from "./dom.js";
import { toast } from "./feedback.js";
import { button, field, input } from "./forms.js";

const QUIET_ZONE = 4;

/** @param {string} path */
export const publicLink = (path) => (server.public_url ?? HALL_URL).replace(/\/$/, "") + path;

/** @param {string} link */
export function localWarning(link) {
  const local = /^(localhost|.+\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(
    new URL(link).hostname,
  );
  const advice = "This link works only on this computer. To let others in, start the server with ";
  return (
    local &&
    h(
      "p",
      "notice",
      advice,
      h("code", "", "make run-lan"),
      " or ",
      h("code", "", "--public-url"),
      ".",
    )
  );
}

/** @param {string} text */
export async function qrCode(text) {
  /** @type {{rows: string[]}} */
  const { rows } = await hall.request("POST", "/v1/qr", {
    body: { text },
    repeatable: true,
    patience: 120_000,
  });
  const runs = rows.flatMap((row, y) =>
    Array.from(
      row.matchAll(/1+/g),
      (run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`,
    ),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": "QR code of the link" };
  return svg("svg", attributes, svg("path", { d: runs.join("") }));
}

/** @type {(label: string, value: string) => HTMLElement} */
export function copyable(label, value) {
  const box = input("copy", { value, readonly: true, onfocus: () => box.select() });
  const copy = async () => {
    box.select();
    // Pages served over plain HTTP have no clipboard API, but the older command still works.
    const modern = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    toast(
      modern || document.execCommand("copy") ? "Copied." : "It is selected: copy it from there.",
    );
  };
  return h("div", "copyable", field(label, box), button("Copy", copy));
}

/** @type {(label: string, path: string) => HTMLElement} */
export function sharing(label, path) {
  const url = publicLink(path);
  const picture = h("div", "qr-frame");
  qrCode(url).then(
    (code) => fill(picture, code),
    () => picture.remove(),
  );
  const send = "share" in navigator && button("Share…", () => navigator.share({ url }));
  return h(
    "div",
    "sharing",
    picture,
    h("div", "stack grow", copyable(label, url), send, localWarning(url)),
  );
}

/** The markup with which another site can show a read-only view. @param {string} path */
export const embedding = (path) =>
  copyable(
    "Show it on another site",
    `<iframe src="${publicLink(`/embed${path}`)}" title="Dice" width="800" height="600"></iframe>`,
  );

/** @type {(content: Blob, name: string) => void} */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(value: unknown, name: string) => void} */
export const downloadJson = (value, name) =>
  download(new Blob([JSON.stringify(value, null, 1)], { type: "application/json" }), name);
