// The lobby: joining, getting ready, and the host's settings.

/** @import { Race } from "../types" */
/** @import { Act } from "./roster.js" */
import { pages } from "../net/routes.js";
import { byId, findAll, showText } from "../ui/page.js";
import { gettext, ngettext } from "../words.js";
import { ownEntrant } from "./places.js";
import { setText } from "./rows.js";

const field = {
  rules: byId("set-rules", HTMLSelectElement),
  difficulty: byId("set-difficulty", HTMLSelectElement),
  minutes: byId("set-minutes", HTMLSelectElement),
  rounds: byId("set-rounds", HTMLSelectElement),
  classroom: byId("set-classroom", HTMLInputElement),
  autoStart: byId("set-auto", HTMLInputElement),
  name: byId("join-name", HTMLInputElement),
};
let isRenaming = false;

/**
 * @param {Act} act
 * @param {(name: string) => Promise<boolean>} join
 * @param {boolean} asksForName True for someone seated under a made-up name, as a new host is.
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
  field.rounds.onchange = () => act("configure", { rounds: Number(field.rounds.value) });
  field.classroom.onchange = () =>
    actByTypedName("configure", { classroom: field.classroom.checked });
  field.autoStart.onchange = () => act("configure", { auto_start: field.autoStart.checked });
  for (const button of findAll("[data-pace]")) {
    button.onclick = () => act("rival", { pace: button.dataset.pace });
  }
}

/**
 * @param {Race} race
 * @param {string} rulesName
 * @param {string} levelName
 */
export function showLobby(race, rulesName, levelName) {
  const own = ownEntrant(race);
  const { classroom, match } = race;
  /** @param {string} action */
  const may = (action) => race.actions.includes(action);
  const minutes = race.limit_ms / 60_000;
  byId("terms").textContent = [
    rulesName,
    levelName,
    ngettext("%(count)s-minute limit", "%(count)s-minute limit", minutes),
    match.rounds > 1 && ngettext("%(count)s round", "%(count)s rounds", match.rounds),
  ]
    .filter(Boolean)
    .join(" · ");
  byId("lobby").classList.toggle("alone", race.hosting && race.entrants.length < 2 && !classroom);
  byId("lobby").classList.toggle("classroom", classroom);
  byId("lobby").classList.toggle("teaching", classroom && race.hosting);
  showText("lobby-status", statusOf(race));
  byId("alias").hidden = !(own && race.alias) || race.hosting;
  setText(document, "#alias bdi", race.alias ?? "");

  byId("join-form").hidden = !may("join") && !(own && isRenaming && !classroom);
  setText(
    document,
    "#join-form button",
    own ? gettext("Save name") : race.hosting ? gettext("Race as well") : gettext("Join the race"),
  );
  const joinLook = !own && !race.hosting ? "button primary" : "button";
  findAll("#join-form button")[0].className = classroom && race.hosting ? "link" : joinLook;
  findAll("#join-form label")[0].hidden = (!own && race.hosting) || classroom;
  byId("start").classList.toggle("primary", !own || classroom);
  if (classroom) field.name.value = field.name.defaultValue;
  else if (own) field.name.defaultValue ||= own.name;
  const ready = byId("ready");
  ready.hidden = !may("ready");
  byId("leave").hidden = !own;
  byId("rename").hidden = !own || isRenaming || classroom;
  ready.textContent = own?.ready ? gettext("Wait, not yet") : gettext("I'm ready");
  ready.classList.toggle("primary", !own?.ready);
  byId("spectate").hidden = !own || !race.hosting || race.standing_in;

  byId("start").hidden = !may("start");
  byId("start").textContent = startLabel(race);
  byId("hosting").hidden = !may("configure");
  byId("add-rival").hidden = !may("rival");
  field.rules.value = race.rules;
  field.difficulty.value = race.difficulty;
  field.minutes.value = `${minutes}`;
  field.rounds.value = `${match.rounds}`;
  field.classroom.checked = classroom;
  byId("classroom-switch").hidden = race.standing_in;
  byId("auto-switch").hidden = classroom;
  field.autoStart.checked = race.auto_start;
}

/** @param {Race} race A host who has a seat races too, ready or not. */
function startLabel(race) {
  const own = ownEntrant(race);
  const ready = race.entrants.filter((entrant) => entrant.ready).length;
  if (race.entrants.every((entrant) => entrant.ready || entrant === own))
    return gettext("Start now");
  return own && !own.ready
    ? ngettext(
        "Start with you and the %(count)s who is ready",
        "Start with you and the %(count)s who are ready",
        ready,
      )
    : ngettext(
        "Start with the %(count)s who is ready",
        "Start with the %(count)s who are ready",
        ready,
      );
}

/** @param {Race} race */
function statusOf(race) {
  const { entrants, seat, removed, actions, auto_start, hosting, classroom } = race;
  if (removed) return gettext("The host removed you from this race. You can still watch it.");
  if (hosting && !seat && entrants.length < (classroom ? 1 : 2))
    return gettext("You are hosting. Waiting for racers.");
  if (!seat && !hosting && !actions.includes("join"))
    return race.locked
      ? gettext("The host has locked this room. You can watch.")
      : gettext("Every seat is taken. You can watch from here.");
  if (classroom && hosting)
    return ngettext(
      "%(count)s racer has joined.",
      "%(count)s racers have joined.",
      entrants.length,
    );
  if (classroom)
    return seat
      ? gettext("That is your name here. The host will start the race.")
      : gettext("Join, and you will be given a name.");
  if (entrants.length < 2)
    return seat ? gettext("Waiting for someone to race. Send them the link.") : "";
  const ready = entrants.filter((entrant) => entrant.ready).length;
  let when = hosting
    ? gettext("You will start the race.")
    : gettext("The host will start the race.");
  if (auto_start) when = gettext("It starts when everyone is ready.");
  return `${gettext("%(ready)s of %(racers)s ready.", { ready, racers: entrants.length })} ${when}`;
}
