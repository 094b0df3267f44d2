// The table when the server cannot be reached. Its address says which game: one to deal, one that
// was dealt here, or one of the server's that this device has a copy of.

/** @import { Setup } from "../net/game.js" */
/** @import { Json } from "../types" */
import { firstState } from "../engine/game.js";
import { copyName, deviceGameName, keep, recall } from "../net/kept.js";
import { pages } from "../net/routes.js";
import { dealDeck } from "../offline/dealer.js";
import { DeviceGame, finishDeviceGame, savedName } from "../offline/device-game.js";
import { sendWaitingGames } from "../offline/sending.js";
import { serverIsBack, showMovesKept, takeCookies } from "../offline/stand-in.js";
import { finishReplaced, setupOf, unfinishedGames } from "../offline/unfinished.js";
import { notify } from "../ui/feedback.js";
import { byId, findAll, readSetup } from "../ui/page.js";
import { openPractice } from "../ui/practice.js";
import { addStage } from "../ui/stage.js";
import { gettext } from "../words.js";

const { ruleSets, stages, chapters, choices } = readSetup();
const [, place, id] = location.pathname.split("/");

if (id === "new") dealAsAsked(Object.fromEntries(new URLSearchParams(location.search)));
else if (recall(deviceGameName(id))) openDeviceGame(recall(deviceGameName(id)) ?? {});
else if (recall(copyName(id))) openTable(setupOf(recall(copyName(id)) ?? {}));
else if (recall(savedName(id))) location.replace(pages.game(recall(savedName(id))?.id));
else if (place === "games") waitForServer(id);
else showVariant("gone");

/** @param {Record<string, string>} asked The fields of the form that could not be sent. */
async function dealAsAsked({ rules, difficulty, replaces, again, stage }) {
  const begun = stage && unfinishedGames().find((it) => it.stage === Number(stage) && !it.isHelped);
  if (begun) return location.replace(begun.path);
  const copy = recall(copyName(again));
  if (again && !copy) return waitForServer(again);
  finishReplaced(again ?? replaces);
  if (copy) return begin(sameDeal(setupOf(copy)));
  const { deck, endgame } = stages[Number(stage) - 1] ?? {};
  if (deck)
    return begin(newRecord("classic", "", { deck: deck.split(" "), endgame }, Number(stage)));
  const known = ruleSets[rules] ? rules : "classic";
  const drawn = await dealDeck(known, difficulty);
  begin(newRecord(known, drawn.difficulty, { deck: drawn.deck, endgame: [] }));
}

/** @param {Setup} setup */
function sameDeal({ rules, difficulty = "", stage }) {
  return newRecord(rules.id, difficulty, rules.deal ?? {}, stage?.number);
}

/**
 * Keeps a new device game, gives the page its address, and returns its record.
 * @type {(rules: string, difficulty: string, deal: Json, stage?: number) => Json}
 */
function newRecord(rules, difficulty, deal, stage) {
  const key = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36));
  const dealtAt = Date.now();
  const terms = { id: key.join("-"), rules, difficulty, deal, stage, dealtAt };
  const record = { ...terms, clockFrom: dealtAt, log: [], isLasting: true };
  keep(deviceGameName(record.id), record);
  history.replaceState(null, "", pages.offline(record.id));
  return record;
}

/** @param {Json} record */
function begin(record) {
  const { game } = openDeviceGame(record);
  if (game.isKept) notify(gettext("Dealt offline. Your result is saved once you are connected."));
}

/** @param {Json} record */
function deviceSetup(record) {
  const { id, deal, difficulty } = record;
  const stage = stages[record.stage - 1];
  const rules = { ...ruleSets[record.rules], rows: stage?.rows, deal };
  return { id, rules, difficulty, stage, record, elapsedMs: 0, state: firstState(rules, deal) };
}

/** @param {Json} record */
function openDeviceGame(record) {
  const table = openTable(deviceSetup(record), DeviceGame);
  // The server has never had this game, so it could not deal it again.
  table.actions.restart = async () => {
    if (!(await table.mayDiscard(gettext("Restart")))) return;
    finishDeviceGame(table.game.setup.id);
    table.load(deviceSetup(sameDeal(table.game.setup)));
    sendWaitingGames();
  };
  const { result } = table.actions;
  table.actions.result = () => {
    sendWaitingGames();
    result();
  };
  return table;
}

/** @type {typeof openPractice} */
function openTable(setup, GameKind) {
  const { rules, stage, difficulty = "" } = setup;
  showVariant(rules.deal?.endgame.length ? "endgame" : stage ? "stage" : "practice");
  const title = stage
    ? gettext("Stage %(number)s", { number: stage.number })
    : ruleSets[rules.id].name;
  document.title = `${title} · ${document.title}`;
  for (const heading of findAll(".panel h1, #menu-title")) heading.textContent = title;
  const fields = { rules: rules.id, difficulty, replaces: setup.id };
  for (const [name, value] of Object.entries(fields))
    findAll(`#new-deal [name=${name}]`)[0].setAttribute("value", value);
  if (stage) describeStage(stages[stage.number - 1]);
  const table = openPractice(setup, GameKind);
  if (stage) addStage(table);
  return table;
}

/** @param {Json} stage */
function describeStage({ number, fewestPasses, chapter }) {
  const { name, lesson } = chapters[chapter - 1];
  byId("clear-by").textContent = gettext("Pass %(number)s", { number: fewestPasses });
  const heading = findAll(".lesson b")[0];
  if (!heading) return;
  heading.textContent = gettext("Stage %(number)s: %(name)s.", { number, name });
  heading.parentElement?.replaceChildren(heading, ` ${lesson}`);
}

/** @param {string} gameId Of a daily, a race, or a practice game that was begun elsewhere. */
async function waitForServer(gameId) {
  showVariant("unreachable");
  showMovesKept();
  await serverIsBack();
  location.replace(pages.game(gameId));
}

/** @param {string} name */
function showVariant(name) {
  document.body.append(byId(`${name}-variant`, HTMLTemplateElement).content);
  takeCookies(choices);
}
