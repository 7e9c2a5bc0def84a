// One game's part of the set-up: named rules, every option, and the scoring that results.

/** @import {Game, Options} from "../../sdk/types.mjs" */
/** @import {NamedRules} from "./rule-links.js" */

import { DicehallError } from "../../sdk/dicehall.mjs";
import { hall } from "../shell/session.js";
import { ask, dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { complain, toast } from "../ui/feedback.js";
import { button, field, input } from "../ui/forms.js";
import { optionFields, readOptions, showOptionFaults } from "../ui/house-rules.js";
import { changedOptions, optionsOf } from "../ui/options.js";
import { named } from "../ui/parts.js";
import { differenceList, rulesOf, scoringTable } from "../ui/rules.js";
import { sharing } from "../ui/share.js";
import { rulesPath } from "./rule-links.js";

/** @typedef {NamedRules & {id: string}} SavedRules */
/** @typedef {{name: string, summary: string, options: Options, savedAs?: string}} RuleSet */

const TYPING_PAUSE = 300;

export class RulesPicker {
  #game;
  #shared;
  #saved;
  #signIn;
  /** The set that was picked last, since two may have the same options. @type {string | undefined} */
  #picked;
  #chips = h("div", { class: "chips", role: "group", "aria-label": "Named rules" });
  #summary = h("p", "muted");
  #differences = h("div");
  #fields = h("div");
  #actions = h("div", "row");
  #scoring = h("div");
  #editor;

  /**
   * @param {Game} game
   * @param {object} start
   * @param {Options} [start.chosen]
   * @param {NamedRules} [start.shared] the rules of the link that opened the page
   * @param {SavedRules[]} start.saved
   * @param {() => Promise<void>} start.signIn makes sure of an account to save rules in
   */
  constructor(game, { chosen = {}, shared, saved, signIn }) {
    this.#game = game;
    this.#shared = shared;
    this.#saved = saved;
    this.#signIn = signIn;
    this.#picked = shared?.name;
    this.#editor = h(
      "details",
      { open: !game.presets.length },
      h("summary", "", "Change the rules"),
      h("div", "stack", this.#fields, this.#actions),
    );
    this.element = h(
      "fieldset",
      "stack rules-picker",
      optionsOf(game).length > 0 && [
        h("legend", "label", "Rules"),
        this.#chips,
        this.#summary,
        this.#editor,
        this.#differences,
      ],
      h("details", "", h("summary", "", "What scores"), this.#scoring),
    );
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let pause;
    this.#fields.addEventListener("input", () => {
      showOptionFaults(game, this.#fields, "");
      clearTimeout(pause);
      pause = setTimeout(() => this.#describe().catch(complain), TYPING_PAUSE);
    });
    // A browser cannot point at a field that is folded away.
    this.#fields.addEventListener("invalid", () => (this.#editor.open = true), true);
    this.#use(shared?.options ?? chosen);
  }

  /** Read from the fields themselves, which a form leaves out while another game is chosen. */
  get options() {
    const controls = /** @type {NodeListOf<HTMLInputElement>} */ (
      this.#fields.querySelectorAll("[name]")
    );
    const given = [...controls].filter(({ type, checked }) => type !== "checkbox" || checked);
    return readOptions(this.#game, Object.fromEntries(given.map((it) => [it.name, it.value])));
  }

  /** Whether the server accepts the options. If not, the one at fault gets the focus. */
  async check() {
    if (await this.#describe()) return true;
    this.#editor.open = true;
    /** @type {HTMLElement | null} */ (this.#fields.querySelector("[aria-invalid]"))?.focus();
    return false;
  }

  /** @returns {RuleSet[]} */
  get #sets() {
    const shared = this.#shared && { ...this.#shared, summary: "These rules came with the link." };
    const saved = this.#saved.map(({ id, name, options }) => ({
      name,
      options,
      summary: "You saved these rules.",
      savedAs: id,
    }));
    return [...this.#game.presets, ...saved, ...(shared ? [shared] : [])];
  }

  /** @param {Options} options */
  #key = (options) => JSON.stringify(changedOptions(this.#game, options));

  /** @param {Options} options */
  #use(options) {
    fill(this.#fields, optionFields(this.#game, options));
    this.#describe().catch(complain);
    this.element.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** Show what the options amount to. Resolves to whether they are accepted. */
  async #describe() {
    const { options } = this;
    const stillChosen = () => this.#key(this.options) === this.#key(options);
    this.#drawSets();
    try {
      const rules = await rulesOf(this.#game, options);
      if (!stillChosen()) return true;
      fill(this.#differences, differenceList(rules));
      fill(this.#scoring, scoringTable(this.#game, rules));
      return true;
    } catch (error) {
      if (!(error instanceof DicehallError && error.status === 422)) throw error;
      if (!stillChosen()) return false;
      fill(this.#differences);
      fill(this.#scoring, h("p", "muted", "Mend the rules above to see what scores."));
      if (!showOptionFaults(this.#game, this.#fields, error.message)) throw error;
      this.#editor.open = true;
      return false;
    }
  }

  #drawSets() {
    const sets = this.#sets;
    const fitting = sets.filter(({ options }) => this.#key(options) === this.#key(this.options));
    const current = fitting.find(({ name }) => name === this.#picked) ?? fitting.at(0);
    const chip = (/** @type {RuleSet} */ set, /** @type {number} */ at) => {
      const onclick = () => {
        this.#picked = set.name;
        this.#use(set.options);
      };
      const attributes = { type: "button", class: "chip", "data-key": `set${at}`, onclick };
      return h("button", { ...attributes, "aria-pressed": set === current }, named(set.name));
    };
    fill(this.#chips, sets.map(chip));
    fill(this.#summary, current?.summary ?? "Your own rules.");
    const own =
      current && !this.#game.presets.some((preset) => preset === current) ? current : null;
    /** @type {(label: string, act: () => unknown) => HTMLElement} */
    const action = (label, act) => button(label, act, { class: "small", "data-key": label });
    fill(
      this.#actions,
      action("Save these rules", async () => (await this.check()) && this.#save(own?.name)),
      action("Share them", async () => (await this.check()) && this.#share(current?.name)),
      own?.savedAs && action("Delete them", () => this.#delete(own)),
    );
  }

  /** @param {string} [name] */
  #save(name) {
    const keep = async (/** @type {Record<string, string>} */ values) => {
      await this.#signIn();
      const saved = await hall.saveRules(this.#game.id, values.name, this.options);
      this.#saved = [...this.#saved.filter(({ id }) => id !== saved.id), saved];
      if (this.#shared?.name === saved.name) this.#shared = undefined;
      this.#picked = saved.name;
      this.#drawSets();
      toast("Saved with your account.");
    };
    const box = input("name", { required: true, pattern: ".*\\S.*", maxlength: 40, value: name });
    const hint = "If you have saved rules under this name, these replace them.";
    ask("Save these rules", "Save", keep, field("Name", box, hint));
  }

  /** @param {string} [name] */
  #share(name) {
    const path = rulesPath(this.#game, this.options, name);
    dialog("Share these rules", sharing("Link to these rules", path));
  }

  /** @param {RuleSet} set */
  #delete({ name, savedAs = "" }) {
    const forget = async () => {
      await hall.deleteRules(savedAs);
      this.#saved = this.#saved.filter(({ id }) => id !== savedAs);
      this.#drawSets();
    };
    const what = h("p", "", named(name), " will go from your list. Links to them keep working.");
    ask("Delete these rules?", "Delete", forget, what);
  }
}
