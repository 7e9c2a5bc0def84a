import { field, input } from "../ui/forms.js";

/** @param {string} [value] */
export const nameField = (value) =>
  field("Name", input("name", { required: true, maxlength: 40, autocomplete: "username", value }));

/** @type {(label: string, name?: string) => HTMLElement} */
export const knownPassword = (label, name = "password") =>
  field(label, input(name, { type: "password", required: true, autocomplete: "current-password" }));

/** @param {string} label */
export const newPassword = (label) =>
  field(
    label,
    input("password", {
      type: "password",
      required: true,
      minlength: 8,
      maxlength: 256,
      autocomplete: "new-password",
    }),
    "At least 8 characters.",
  );
