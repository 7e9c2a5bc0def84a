import { hall } from "../shell/session.js";
import { ask, dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { button, checkbox, field, form, input } from "../ui/forms.js";
import { card, item, list, named } from "../ui/parts.js";
import { copyable } from "../ui/share.js";
import { day, titled } from "../ui/words.js";

const SCOPES = ["read", "play", "organise"];

export async function tokensCard() {
  const issued = h("div");

  async function draw() {
    /** @type {{tokens: {id: string, name: string, scopes: string[], created_at: string}[]}} */
    const { tokens } = await hall.get("/v1/me/tokens");
    const items = tokens.map(({ id, name, scopes, created_at }) => {
      const revoke = () => hall.request("DELETE", `/v1/me/tokens/${id}`).then(draw);
      const confirm = () =>
        ask(
          "Revoke this token?",
          "Revoke",
          revoke,
          h("p", "", "Whatever uses it stops working at once."),
        );
      return item(
        named(name),
        `${scopes.join(", ")} · ${day(created_at)}`,
        button("Revoke", confirm, "small danger"),
      );
    });
    fill(issued, list(items, "A token lets a bot or a script act as you."));
  }

  const create = form(
    "Create token",
    async (values, element) => {
      const body = { name: values.label, scopes: SCOPES.filter((scope) => values[scope]) };
      const { token } = await hall.request("POST", "/v1/me/tokens", { body });
      element.reset();
      dialog(
        "Your new token",
        h("p", "", "Copy it now. It is not shown again."),
        copyable("Token", token),
      );
      await draw();
    },
    field("Token name", input("label", { required: true, maxlength: 40, "data-for": "name" })),
    h(
      "fieldset",
      { name: "scopes" },
      h("legend", "label", "It may"),
      h(
        "div",
        "row",
        SCOPES.map((scope) => checkbox(scope, titled(scope), scope !== "organise")),
      ),
    ),
  );
  await draw();
  return card("API tokens", issued, create, h("a", { href: "/docs" }, "The API reference"));
}
