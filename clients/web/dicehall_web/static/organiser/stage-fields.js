// The part of the settings form for the stages that follow the first.

/** @import {Values} from "../ui/forms.js" */
/** @import {Setting} from "./setting-fields.js" */

import { formatName, formats, traitsOf } from "../tournament/formats.js";
import { h } from "../ui/dom.js";
import { button, field, input, reveal, select } from "../ui/forms.js";
import { formatFields } from "./format-fields.js";

const MOST_LATER_STAGES = 3;

/** @typedef {{take: number, format: string} & Record<string, any>} LaterStage */
/** @typedef {{element: HTMLElement, read: (values: Values) => LaterStage}} StageForm */

/** @type {(stage: LaterStage, number: number) => StageForm} */
function begunStage(stage, number) {
  const text = `Stage ${number} has begun: ${formatName(stage)}, for the top ${stage.take}.`;
  return { element: h("p", "", text), read: () => stage };
}

/** @type {(stage: LaterStage, number: number) => StageForm} */
function stageForm(stage, number) {
  const prefix = `then.${number}.`;
  const take = input(`${prefix}take`, {
    type: "number",
    min: 2,
    max: 4096,
    required: true,
    value: stage.take,
  });
  const format = select(
    `${prefix}format`,
    formats.map(({ id, name }) => [id, name]),
    stage.format,
  );
  const own = formatFields(stage, prefix).map((setting) => ({
    ...setting,
    part: h("fieldset", "contents", setting.element),
  }));
  const adapt = () => {
    for (const { part, applies } of own) reveal(part, Boolean(applies?.({ format: format.value })));
  };
  format.addEventListener("change", adapt);
  adapt();
  const fields = [
    field("How many go on", take),
    field("They play", format),
    own.map(({ part }) => part),
  ];
  return {
    element: h(
      "fieldset",
      "",
      h("legend", "", h("h3", "", `Stage ${number}`)),
      h("div", "fields roomy", fields),
    ),
    read: (values) => ({
      ...(format.value === stage.format && stage),
      take: take.valueAsNumber,
      format: format.value,
      ...Object.fromEntries(
        own.filter(({ part }) => !part.disabled).map(({ name, read }) => [name, read(values)]),
      ),
    }),
  };
}

/** @type {(now: Record<string, any>) => Setting} */
export function laterStages(now) {
  const begun = (now.stage ?? 1) - 1;
  /** @type {LaterStage[]} */
  const given = now.then ?? [];
  const stages = given.map((stage, at) => (at < begun ? begunStage : stageForm)(stage, at + 2));
  const forms = h(
    "div",
    "stack",
    stages.map(({ element }) => element),
  );
  const adapt = () => {
    add.hidden = stages.length >= MOST_LATER_STAGES;
    remove.hidden = stages.length <= begun;
    forms.dispatchEvent(new Event("change", { bubbles: true }));
  };
  const add = button(
    "Add a stage",
    () => {
      const knockout = formats.find(({ id }) => traitsOf({ format: id }).bracket) ?? formats[0];
      const stage = stageForm({ take: 4, format: knockout.id }, stages.length + 2);
      stages.push(stage);
      forms.append(stage.element);
      adapt();
      stage.element.querySelector("input")?.focus();
    },
    "small",
  );
  const remove = button(
    "Remove the last stage",
    () => (stages.pop()?.element.remove(), adapt()),
    "small",
  );
  adapt();
  const about = h("p", "muted", "The best of one stage can go on to another, such as a final.");
  return {
    name: "then",
    element: h("div", "whole stack", about, forms, h("div", "row", add, remove)),
    read: (values) => stages.map(({ read }) => read(values)),
  };
}
