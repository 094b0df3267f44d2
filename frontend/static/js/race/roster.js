// Who has a seat, with what the host can do about each.

/** @import { Entrant, Race } from "../types" */
import { byId, findAll, showText } from "../ui/page.js";
import { ask } from "../ui/table.js";
import { gettext } from "../words.js";
import { isolated, setText, showRows, winsText } from "./rows.js";

/** @typedef {(action: string, body?: object) => Promise<boolean>} Act */

const MANY_ENTRANTS = 8;
const A_CROWD = 40;

/** @type {(race: Race, act: Act) => void} */
export function showRoster(race, act) {
  const { classroom, actions } = race;
  // A teacher looks a pupil up by name. Friends stay in the order that they came.
  const entrants = [...race.entrants].sort((first, second) =>
    classroom ? first.name.localeCompare(second.name) : first.seat - second.seat,
  );
  showRows(byId("entrants"), "entrant-row", entrants, (row, entrant) => {
    const roles = [
      !classroom &&
        race.phase === "lobby" &&
        (entrant.ready ? gettext("Ready") : gettext("Not ready")),
      entrant.seat === race.seat && gettext("you"),
      entrant.host && gettext("host"),
      !entrant.connected && gettext("away"),
      !classroom && entrant.wins && winsText(entrant.wins),
    ];
    const [state, ...rest] = roles;
    const said = rest.filter(Boolean);
    setText(row, ".state", state || "");
    setText(row, ".role", (state ? ["", ...said] : said).join(" · "));
    row.classList.toggle("ready", classroom ? entrant.seat === race.seat : entrant.ready);
    row.classList.toggle("connected", entrant.connected);
    row.title = entrants.length > MANY_ENTRANTS ? entrant.name : "";
    const [rename, remove] = findAll("button", row);
    rename.hidden = !actions.includes("rename") || entrant.kind !== "person";
    rename.setAttribute("aria-label", gettext("Rename %(name)s", { name: entrant.name }));
    rename.onclick = () => askForName(entrant, act);
    remove.hidden = !race.removable.includes(entrant.seat);
    remove.setAttribute("aria-label", gettext("Remove %(name)s", { name: entrant.name }));
    // The second click of a double click would land on whoever moved up into this row.
    remove.onclick = async ({ detail }) =>
      detail < 2 && (await mayRemove(entrant, race)) && act("remove", { seat: entrant.seat });
  });
  byId("entrants").classList.toggle("many", entrants.length > MANY_ENTRANTS);
  byId("entrants").classList.toggle("crowd", entrants.length > A_CROWD);
  byId("locking").hidden = !actions.includes("lock");
  const lock = byId("set-locked", HTMLInputElement);
  lock.checked = race.locked;
  lock.onchange = () => act("lock", { locked: lock.checked });
  showRemoved(race, act);
}

/** @type {(entrant: Entrant, race: Race) => boolean | Promise<boolean>} */
function mayRemove({ kind, name }, { phase }) {
  const values = { name: isolated(name) };
  const consequence =
    phase === "lobby"
      ? gettext("%(name)s loses their seat, and can only watch until you readmit them.", values)
      : gettext("From the next round, %(name)s can only watch until you readmit them.", values);
  return kind !== "person" || ask(gettext("Remove"), consequence, gettext("Go back"));
}

/** @type {(pupil: Entrant, act: Act) => void} */
function askForName({ seat, name }, act) {
  const dialog = byId("renaming", HTMLDialogElement);
  const field = byId("pupil-name", HTMLInputElement);
  field.value = name;
  setText(dialog, ".fault", "");
  byId("rename-form").onsubmit = async (event) => {
    event.preventDefault();
    if (await act("rename", { seat, name: field.value })) return dialog.close();
    // The page shows a refusal behind the dialog, so it is moved in here.
    setText(dialog, ".fault", byId("fault").textContent || `${byId("trouble").textContent}`);
    showText("fault", "");
  };
  dialog.showModal();
  field.select();
}

/** @type {(race: Race, act: Act) => void} */
function showRemoved({ removed_players: players, actions }, act) {
  byId("removed").hidden = !players.length || !actions.includes("readmit");
  const rows = players.map((player) => ({ ...player, seat: player.tag }));
  showRows(byId("removed-players"), "removed-row", rows, (row, { name, tag }) => {
    const [readmit] = findAll("button", row);
    readmit.setAttribute("aria-label", gettext("Readmit %(name)s", { name }));
    readmit.onclick = ({ detail }) => detail < 2 && act("readmit", { tag });
  });
}
