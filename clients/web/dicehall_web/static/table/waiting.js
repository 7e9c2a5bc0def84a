// A table with empty seats: the link for those who are seated, and a chair for those who are not.

/** @import {State} from "../../sdk/types.mjs" */

import { DicehallError } from "../../sdk/dicehall.mjs";
import { askToRegister } from "../account/sign-up.js";
import { go, show } from "../shell/router.js";
import { account, ensureAccount, hall, seatOf, server } from "../shell/session.js";
import { h } from "../ui/dom.js";
import { complain, toast } from "../ui/feedback.js";
import { button, field, form, input } from "../ui/forms.js";
import { card, empty, named } from "../ui/parts.js";
import { rulesNote } from "../ui/rules.js";
import { sharing } from "../ui/share.js";
import { listed, moment, seatName, starter } from "../ui/words.js";

/** @param {string} id */
export const decline = (id) => hall.request("POST", `/v1/matches/${id}/decline`);

/**
 * Get the kind of account that a seat in this match needs.
 * @param {Pick<State, "rated">} match
 * @param {string} [name] for a new guest
 * @returns {Promise<boolean>} false if the visitor decides against it
 */
export async function mayTakeSeat({ rated }, name) {
  if (rated) return askToRegister("This match is rated, so it needs an account.");
  await ensureAccount(name?.trim());
  return true;
}

/** @param {string} id */
async function cancel(id) {
  try {
    await hall.cancel(id);
  } catch (error) {
    if (!(error instanceof DicehallError && error.code === "conflict")) throw error;
    return void toast("Too late to cancel: every seat is taken, and the match has begun.");
  }
  await go("/");
}

/**
 * Differs whenever the room must be drawn again, and only then, since a visitor may be typing in it.
 * @param {State} state
 */
export function roomKey(state) {
  if (state.status !== "waiting") return "";
  const offersSeat = seatOf(state) < 0 && state.seats.some(({ kind }) => kind === "open");
  return offersSeat ? "open" : JSON.stringify([state.seats, state.waits_until]);
}

/** @param {State} state */
export function waitingRoom(state) {
  const { id, seats, waits_until } = state;
  const open = seats.some(({ kind }) => kind === "open");
  const invited = seats.filter(({ kind }) => kind === "invite");
  const you = seatOf(state);
  const awaited = `Waiting for ${listed(invited.map(seatName))} to accept.`;
  const conditions = [
    h("p", "", named(starter(state))),
    rulesNote(state),
    waits_until && h("p", "muted", `The table is kept until ${moment(waits_until)}.`),
  ];

  if (you >= 0) {
    const leave = () => cancel(id);
    return card(
      open ? "Bring a friend" : "Invitation sent",
      h(
        "p",
        "muted",
        open
          ? "Send the link, or let them scan the code. Play starts when every seat is taken."
          : awaited,
      ),
      open && sharing("Link to this table", `/m/${id}`),
      conditions,
      h("div", "row", button(you === 0 ? "Cancel the match" : "Give up the seat", leave)),
    );
  }

  const yours = invited.some((seat) => seat.account_id === account?.id);
  if (!open && !yours) return card("Not started yet", empty(awaited));
  const sit = form(
    "Take a seat",
    async ({ name }) => {
      if (!(await mayTakeSeat(state, name))) return;
      // Told in a toast, since this form is gone as soon as the table fills.
      await hall.join(id).catch(complain);
      await show();
    },
    state.rated &&
      account?.guest !== false &&
      h("p", "", "It is rated, so you will be asked to register or sign in."),
    !account &&
      !state.rated &&
      server.guests !== false &&
      field("Your name", input("name", { maxlength: 40 }), "Optional. There is no sign-up."),
  );
  if (yours) sit.lastElementChild?.append(button("Decline", () => decline(id).then(() => go("/"))));
  return card(
    `${seatName(seats[0])} ${yours ? "invites you" : "has a seat for you"}`,
    conditions,
    sit,
  );
}
