// The lobby: who is here and ready, and the host's settings.

import { pages } from "../net/routes.js";
/** @import { Entrant, Race } from "../types" */
import { byId, findAll } from "../ui/page.js";
import { ask } from "../ui/table.js";
import { gettext, ngettext } from "../words.js";
import { setText, showRows, winsText } from "./rows.js";

/** @typedef {(action: string, body?: object) => Promise<boolean>} Act */

const MANY_ENTRANTS = 8;

const field = {
  rules: byId("set-rules", HTMLSelectElement),
  difficulty: byId("set-difficulty", HTMLSelectElement),
  minutes: byId("set-minutes", HTMLSelectElement),
  autoStart: byId("set-auto", HTMLInputElement),
  name: byId("join-name", HTMLInputElement),
};
let isRenaming = false;

/**
 * @param {Act} act
 * @param {(name: string) => Promise<boolean>} join
 * @param {boolean} asksForName For someone who was seated without being asked, as a host is.
 */
export function listenInLobby(act, join, asksForName) {
  isRenaming = asksForName;
  async function saveName() {
    const wasRenaming = isRenaming;
    isRenaming = false;
    // Only a name typed here is sent, so that it undoes no change made elsewhere.
    const { value, defaultValue } = field.name;
    if (await join(value === defaultValue ? "" : value.trim())) {
      field.name.defaultValue = value;
      return true;
    }
    isRenaming = wasRenaming;
    if (wasRenaming) byId("join-form").hidden = false;
    return false;
  }
  byId("join-form").onsubmit = async (event) => {
    event.preventDefault();
    if (await saveName()) byId("ready").focus();
  };
  /** @type {(action: string, body?: object) => Promise<void>} */
  async function actByTypedName(action, body) {
    if (isRenaming && field.name.value !== field.name.defaultValue && !(await saveName())) return;
    isRenaming = false;
    act(action, body);
  }
  byId("ready").onclick = ({ detail }) =>
    detail < 2 && actByTypedName("ready", { ready: byId("ready").classList.contains("primary") });
  byId("rename").onclick = () => {
    isRenaming = true;
    byId("join-form").hidden = false;
    field.name.select();
  };
  byId("start").onclick = () => actByTypedName("start");
  byId("spectate").onclick = () => actByTypedName("leave", { keep_hosting: true });
  byId("leave").onclick = async () => (await act("leave")) && location.assign(pages.home);
  field.rules.onchange = () => act("configure", { rules: field.rules.value });
  field.difficulty.onchange = () => act("configure", { difficulty: field.difficulty.value });
  field.minutes.onchange = () => act("configure", { minutes: Number(field.minutes.value) });
  field.autoStart.onchange = () => act("configure", { auto_start: field.autoStart.checked });
  for (const button of findAll("[data-pace]")) {
    button.onclick = () => act("rival", { pace: button.dataset.pace });
  }
}

/**
 * @param {Race} race
 * @param {string} rulesName
 * @param {string} levelName
 * @param {Act} act
 */
export function showLobby(race, rulesName, levelName, act) {
  const own = race.entrants.find((entrant) => entrant.seat === race.seat);
  /** @param {string} action */
  const may = (action) => race.actions.includes(action);
  const minutes = race.limit_ms / 60_000;
  byId("terms").textContent = [
    rulesName,
    levelName,
    ngettext("%(count)s-minute limit", "%(count)s-minute limit", minutes),
  ].join(" · ");
  byId("lobby").classList.toggle("alone", race.hosting && race.entrants.length < 2);
  setText(document, "#lobby-status", statusOf(race));

  showRows(byId("entrants"), "entrant-row", race.entrants, (row, entrant) => {
    const roles = [
      entrant === own && gettext("you"),
      entrant.host && gettext("host"),
      !entrant.connected && gettext("away"),
    ];
    if (entrant.wins) roles.push(winsText(entrant.wins));
    setText(row, ".role", roles.map((role) => (role ? `· ${role} ` : "")).join(""));
    setText(row, ".state", entrant.ready ? gettext("Ready") : gettext("Not ready"));
    row.classList.toggle("ready", entrant.ready);
    row.classList.toggle("connected", entrant.connected);
    const [remove] = findAll("button", row);
    remove.hidden = !race.removable.includes(entrant.seat);
    remove.setAttribute("aria-label", gettext("Remove %(name)s", { name: entrant.name }));
    // The second click of a double click would land on whoever moved up into this row.
    remove.onclick = async ({ detail }) =>
      detail < 2 && (await mayRemove(entrant)) && act("remove", { seat: entrant.seat });
  });
  showRemoved(race, act);

  byId("join-form").hidden = !may("join") && !(own && isRenaming);
  setText(
    document,
    "#join-form button",
    own ? gettext("Save name") : race.hosting ? gettext("Race as well") : gettext("Join the race"),
  );
  findAll("#join-form button")[0].classList.toggle("primary", !own && !race.hosting);
  findAll("#join-form label")[0].hidden = !own && race.hosting;
  byId("entrants").classList.toggle("many", race.entrants.length > MANY_ENTRANTS);
  byId("start").classList.toggle("primary", !own);
  if (own) field.name.defaultValue ||= own.name;
  const ready = byId("ready");
  ready.hidden = byId("leave").hidden = !own;
  byId("rename").hidden = !own || isRenaming;
  ready.textContent = own?.ready ? gettext("Wait, not yet") : gettext("I'm ready");
  ready.classList.toggle("primary", !own?.ready);
  byId("spectate").hidden = !own || !race.hosting || race.standing_in;

  const racers = race.entrants.filter((entrant) => entrant.ready || entrant === own).length;
  byId("start").hidden = !may("start");
  byId("start").textContent =
    racers < race.entrants.length
      ? ngettext(
          "Start with the %(count)s who is ready",
          "Start with the %(count)s who are ready",
          racers,
        )
      : gettext("Start now");
  byId("hosting").hidden = !may("configure");
  byId("add-rival").hidden = !may("rival");
  field.rules.value = race.rules;
  field.difficulty.value = race.difficulty;
  field.minutes.value = `${minutes}`;
  field.autoStart.checked = race.auto_start;
}

/** @param {Entrant} entrant */
const mayRemove = ({ kind, name }) =>
  kind !== "person" ||
  ask(
    gettext("Remove"),
    gettext("%(name)s loses their seat, and can only watch until you readmit them.", {
      name: `\u2068${name}\u2069`,
    }),
    gettext("Go back"),
  );

/** @type {(race: Race, act: Act) => void} */
function showRemoved({ removed_players: players }, act) {
  byId("removed").hidden = !players.length;
  const rows = players.map((player) => ({ ...player, seat: player.tag }));
  showRows(byId("removed-players"), "removed-row", rows, (row, { name, tag }) => {
    const [readmit] = findAll("button", row);
    readmit.setAttribute("aria-label", gettext("Readmit %(name)s", { name }));
    readmit.onclick = ({ detail }) => detail < 2 && act("readmit", { tag });
  });
}

/** @param {Race} race */
function statusOf({ entrants, seat, removed, actions, auto_start, hosting }) {
  if (removed) return gettext("The host removed you from this race. You can still watch it.");
  if (hosting && !seat && entrants.length < 2)
    return gettext("You are hosting. Waiting for racers.");
  if (!seat && !hosting && !actions.includes("join"))
    return gettext("Every seat is taken. You can watch from here.");
  if (entrants.length < 2)
    return seat ? gettext("Waiting for someone to race. Send them the link.") : "";
  const ready = entrants.filter((entrant) => entrant.ready).length;
  let when = hosting
    ? gettext("You will start the race.")
    : gettext("The host will start the race.");
  if (auto_start) when = gettext("It starts when everyone is ready.");
  return `${gettext("%(ready)s of %(racers)s ready.", { ready, racers: entrants.length })} ${when}`;
}
