// The few fixed things that a racer who is done can say.

/** @import { Race } from "../types" */
/** @import { Act } from "./roster.js" */
import { isFinal } from "../engine/position.js";
import { byId, findAll } from "../ui/page.js";
import { ownEntrant } from "./places.js";
import { setText, showRows } from "./rows.js";

const buttons = findAll("[data-reaction]");

/** @param {Act} act */
export function listenForReactions(act) {
  for (const button of buttons) {
    button.onclick = ({ detail }) =>
      detail < 2 && act("react", { reaction: button.dataset.reaction });
  }
}

/** @type {(race: Race, seat: number) => string} */
export function saidBy({ reactions }, seat) {
  const said = reactions.find((each) => each.seat === seat)?.reaction;
  return buttons.find(({ dataset }) => dataset.reaction === said)?.textContent ?? "";
}

/** @param {Race} race */
export function showReactions(race) {
  const own = ownEntrant(race);
  const hasCompany = race.entrants.some(
    (each) => each !== own && each.kind === "person" && each.connected,
  );
  byId("react").hidden = !(own && isFinal(own) && hasCompany) || race.classroom;
  const senders = race.entrants.filter(({ seat }) => saidBy(race, seat));
  showRows(byId("reactions"), "reaction-row", senders, (row, { seat }) =>
    setText(row, "b", saidBy(race, seat)),
  );
}
