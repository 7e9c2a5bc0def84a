// Choosing a game and an opponent.

/** @import {Choices, Values} from "../ui/forms.js" */
/** @import {Game} from "../ui/house-rules.js" */
/** @import {IconName} from "../ui/icons.js" */

import { go } from "../shell/router.js";
import { account, ensureAccount, findAccount, hall } from "../shell/session.js";
import { lasting } from "../shell/storage.js";
import { diceRow } from "../ui/dice.js";
import { fill, h } from "../ui/dom.js";
import { checkbox, field, form, input, radios, reveal, select, valuesOf } from "../ui/forms.js";
import { clockField, optionFields, readClock, readOptions } from "../ui/house-rules.js";
import { icon } from "../ui/icons.js";
import { LEVELS } from "../ui/words.js";
import { findStranger } from "./queue.js";

/** @type {Record<string, [dice: number[], pitch: string]>} */
const POSTERS = {
  poker_dice: [[5, 5, 5, 2, 2], "Three rolls, thirteen boxes."],
  farkle: [[1, 5, 4, 4, 4, 6], "Press your luck, or bank it."],
};

/** @type {Record<string, [label: string, icon: IconName, about: string, start: string]>} */
const OPPONENTS = {
  roster: [
    "Roster",
    "tape",
    "Play one of your 13 recorded games. Score over 150, and yours takes its place.",
    "Play",
  ],
  bot: ["Bot", "bot", "Casual slips up now and then. Master plays to win. Hints are on.", "Play"],
  friend: ["Friend", "link", "You get a link and a QR code to share.", "Set the table"],
  stranger: [
    "Stranger",
    "globe",
    "Meet someone near your rating, with 60 seconds a turn.",
    "Find a match",
  ],
  solo: ["Solo", "person", "Just you and the dice. Hints are on.", "Play"],
};

/** @param {Values} values */
async function seatsFor({ opponent, level, others, invite }) {
  if (opponent === "solo") return [];
  if (opponent === "roster") return [{ kind: "roster" }];
  const seats = Array(Number(others)).fill(
    opponent === "bot" ? { kind: "bot", level } : { kind: "open" },
  );
  if (invite?.trim()) seats[0] = { kind: "invite", account_id: (await findAccount(invite)).id };
  return seats;
}

/** @type {(game: Game, values: Values) => Promise<void>} */
async function start(game, values) {
  const { name, invite, ...remembered } = values;
  lasting.set("setup", remembered);
  await ensureAccount(name?.trim());
  const wish = { game: game.id, options: readOptions(game, values), rated: Boolean(values.rated) };
  const id = values.opponent === "stranger" ? await findStranger(wish) : (await create()).id;
  if (id) await go(`/m/${id}`);

  async function create() {
    const opponents = await seatsFor({ ...values, invite });
    return hall.createMatch({
      ...wish,
      opponents,
      clock: readClock(values),
      visibility: values.visibility,
    });
  }
}

/**
 * @param {Game[]} games
 * @param {URLSearchParams} query `invite` names a player to challenge
 */
export function setupForm(games, query) {
  const invite = query.get("invite");
  /** @type {Values} */
  const last = { game: "poker_dice", opponent: "roster", level: "casual", ...lasting.get("setup") };
  if (invite) last.opponent = "friend";
  const known = games.filter(({ id }) => id in POSTERS);
  const gameOf = (/** @type {Values} */ values) =>
    known.find(({ id }) => id === values.game) ?? known[0];

  /** @type {Choices} */
  const posters = known.map(({ id, name }) => [
    id,
    [diceRow(POSTERS[id][0]), h("strong", "", name), h("small", "", POSTERS[id][1])],
  ]);
  /** @type {Choices} */
  const opponents = Object.entries(OPPONENTS).map(([kind, [label, picture]]) => [
    kind,
    [icon(picture), label],
  ]);
  /** @type {Choices} */
  const audiences = [
    ["unlisted", "Anyone with the link"],
    ["public", "Anyone, from the lobby"],
    ["private", "Only the invited"],
  ];
  const audience = select("visibility", audiences, last.visibility);
  const guest = input("invite", { value: invite, placeholder: "Optional" });
  const others = select(
    "others",
    [1, 2, 3, 4, 5, 6, 7].map((count) => [count, count]),
    last.others,
  );
  /** @type {(...fields: import("../ui/dom.js").Children) => HTMLFieldSetElement} */
  const part = (...fields) => h("fieldset", "contents", fields);
  /** @type {[HTMLFieldSetElement, string[]][]} */
  const parts = [
    [part(field("Level", select("level", Object.entries(LEVELS), last.level))), ["bot"]],
    [part(field("Opponents", others)), ["bot", "friend"]],
    [
      part(
        !account && field("Your name", input("name", { maxlength: 40, placeholder: "Optional" })),
      ),
      ["friend", "stranger"],
    ],
    [
      part(clockField(last.clock), field("Who may join", audience), field("Invite by name", guest)),
      ["friend"],
    ],
    [
      part(account && !account.guest && checkbox("rated", "Rated", Boolean(last.rated))),
      ["friend", "stranger"],
    ],
  ];
  const options = known.map((game) => optionFields(game, last));
  const about = h("p", "muted");
  const element = form(
    "Play",
    (values) => start(gameOf(values), values),
    radios("Game", "game", posters, last.game, "posters"),
    radios("Opponent", "opponent", opponents, last.opponent, "tiles"),
    about,
    h(
      "div",
      "fields",
      parts.map(([fields]) => fields),
    ),
    options,
  );
  const radio = (/** @type {string} */ value) =>
    /** @type {HTMLInputElement} */ (element.querySelector(`[value=${value}]`));

  const adapt = () => {
    const game = gameOf(valuesOf(element));
    if (game.id !== "poker_dice" && radio("roster").checked) radio("bot").checked = true;
    radio("roster").disabled = game.id !== "poker_dice";
    const { opponent } = valuesOf(element);
    // Nobody could take an open seat at a private table.
    const unreachable =
      opponent === "friend" &&
      audience.value === "private" &&
      (!guest.value.trim() || others.value !== "1");
    audience.setCustomValidity(
      unreachable ? "For a private table, invite one opponent by name." : "",
    );
    for (const [fields, kinds] of parts) reveal(fields, kinds.includes(opponent));
    options.forEach((fields, at) =>
      reveal(fields, known[at] === game && fields.elements.length > 0),
    );
    for (const option of others.options)
      option.hidden = option.disabled = Number(option.value) >= game.seats.max;
    if (others.selectedOptions[0].disabled) others.value = "1";
    fill(about, OPPONENTS[opponent][2]);
    fill(
      /** @type {HTMLElement} */ (element.querySelector(".submit button")),
      OPPONENTS[opponent][3],
    );
  };
  element.addEventListener("change", adapt);
  adapt();
  element.className = "card stack setup";
  return element;
}
