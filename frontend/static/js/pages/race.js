// A race's page. It follows the race from the lobby, through the countdown and the table, to the
// standings, and on into each round of a match.

/** @import { Json, Race, State } from "../types" */
import { isFinal } from "../engine/position.js";
import { request } from "../net/api.js";
import { recall } from "../net/kept.js";
import { siteApi } from "../net/site-routes.js";
import { Socket } from "../net/socket.js";
import { prepareForOffline } from "../offline/preparing.js";
import { listenInLobby, showLobby } from "../race/lobby.js";
import { tellNews } from "../race/news.js";
import { ownEntrant } from "../race/places.js";
import { listenForReactions } from "../race/reactions.js";
import { showRoster } from "../race/roster.js";
import { raceApi, racePages, raceSocket } from "../race/routes.js";
import { setText } from "../race/rows.js";
import { kindOf } from "../race/sentences.js";
import { showTrack } from "../race/track.js";
import { showWatch, tickWatch } from "../race/watch.js";
import { sound } from "../ui/feedback.js";
import { byId, clockText, closeDialogs, findAll, readSetup, showText } from "../ui/page.js";
import { ask, Table } from "../ui/table.js";
import { gettext } from "../words.js";

const CELEBRATION_MS = 1500;
const LAST_MINUTE_MS = 60_000;
const BLOCKED_AFTER_FAILURES = 3;

const setup = readSetup();
/** @type {Race} */
let race = setup.race;
/** @type {Table | undefined} */
let table;
// The server's clock is followed from here, so the device's own can be as wrong as it likes.
let clockOffset = race.now - performance.now();
let hasLeftTable = race.entrants.some((each) => each.seat === race.seat && isFinal(each));
/** The round that the socket is for. It is ahead of `race` until its first message comes. */
let followed = race.code;
let socket = new Socket(raceSocket(followed), receive, showConnection);

/** @param {string} code */
function follow(code) {
  if (code === followed) return;
  followed = code;
  socket.stop();
  socket = new Socket(raceSocket(code), receive, showConnection);
}

/** @param {boolean} isUp */
function showConnection(isUp) {
  const isBlocked = !socket.hasConnected && socket.failures >= BLOCKED_AFTER_FAILURES;
  const trouble = isBlocked
    ? gettext("Races need websockets, which this network seems to block.")
    : gettext("Reconnecting…");
  for (const id of ["trouble", "count-trouble"]) byId(id).textContent = isUp ? "" : trouble;
}

/** @param {Json} message */
function receive(message) {
  if (message.type === "pong") clockOffset = message.now + message.delay - performance.now();
  else if (message.type === "race") show(/** @type {Race} */ (message));
  else if (message.type === "progress")
    show({ ...race, entrants: message.standings.map(updatedEntrant) });
  else if (message.error === "not_found") location.reload();
}

/** @param {[number, number, string, number, number, number]} standing */
function updatedEntrant([seat, rank, status, score, time_ms, shape]) {
  return {
    ...race.entrants.find((entrant) => entrant.seat === seat),
    rank,
    status,
    score,
    time_ms,
    shape,
  };
}

/** @type {(path: string, body: object) => Promise<Json | null>} */
async function post(path, body) {
  const answer = await request(path, body);
  // Trouble with the connection is cleared when it comes back, and a refusal only by the next try.
  const line = byId(answer.error === "unavailable" ? "trouble" : "fault");
  byId("fault").textContent = "";
  if (socket.isUp) byId("trouble").textContent = "";
  line.textContent = answer.message ?? "";
  if (answer.error) line.scrollIntoView({ block: "nearest" });
  return answer.error ? null : answer;
}

/** @type {import("../race/roster.js").Act} */
async function act(action, body = {}) {
  const answer = await post(raceApi.race(race.code, action), body);
  // The socket may have brought later news while this answer was on its way.
  show(/** @type {Race} */ (answer && answer.now >= race.now ? answer : race));
  return !!answer;
}

/** @type {(action: string, name?: string) => Promise<boolean>} */
async function enter(action, name) {
  if (name && !(await post(siteApi.me, { name }))) return false;
  const isIn = await act(action);
  // A first-time visitor has only now got the cookie that says who they are.
  if (isIn) socket.connect();
  return isIn;
}

/** @param {Race} latest */
function show(latest) {
  const before = race;
  if (latest.match.round < before.match.round) return;
  race = latest;
  // A match's next round comes without a new page, which a slow line might not load in time.
  if (race.code !== before.code) beginRound(before);
  follow(race.rematch && !race.match.over ? race.rematch : race.code);
  if (race.waiting && race.match.over && race.rematch && !before.rematch)
    location.assign(racePages.race(race.rematch));
  const isRacing = race.phase === "countdown" || race.phase === "running";
  const hasTable = () => !!race.game && table?.game.setup.id === race.game;
  // Moves kept from an earlier page are accounted for even if the race has ended since.
  if (race.game && !hasTable() && ((isRacing && !hasLeftTable) || recall(race.game)))
    openTable(race.game);
  const isAtTable = hasTable() && !hasLeftTable;
  const showsCountdown = race.phase === "countdown" && !takesLatecomer();
  byId("table").hidden = !isAtTable;
  byId("site").hidden = isAtTable || showsCountdown;
  byId("countdown").hidden = !showsCountdown;
  byId("lobby").hidden = race.phase !== "lobby";
  byId("watch").hidden = race.phase === "lobby";
  showText("count-kind", kindOf(race));
  byId("count-warning").hidden = !(race.duel?.rated && race.seat);
  if (race.phase === "lobby")
    showLobby(race, setup.rules[race.rules].name, setup.levels[race.difficulty]);
  else if (isAtTable) showTrack(race);
  else showWatch(race, setup.hasLaterRace);
  placeRoster();
  if (isAtTable && race.code === before.code) tellNews(race, before);
  if (isAtTable && race.phase === "over") leaveTable();
  tick();
}

/** Someone who arrives as a round counts down still needs the button that seats them. */
const takesLatecomer = () => race.match.round > 1 && race.actions.includes("wait");

/** @param {Race} before */
function beginRound(before) {
  const score = ownEntrant(before)?.score;
  if (score) setup.bests[race.rules] = Math.max(score, setup.bests[race.rules] ?? 0);
  hasLeftTable = false;
  history.replaceState(null, "", racePages.race(race.code));
  closeDialogs();
  showText("fault", "");
}

/** Puts the list of racers in the lobby, or later in the host's panel if they still have one. */
function placeRoster() {
  const isLobby = race.phase === "lobby";
  const isManaging = !isLobby && ["lock", "remove"].some((each) => race.actions.includes(each));
  const home = byId(isLobby ? "seats" : "managing");
  byId("managing").hidden = !isManaging;
  if (byId("roster").parentNode !== home) home.append(byId("roster"));
  if (isLobby || (isManaging && byId("managing", HTMLDetailsElement).open)) showRoster(race, act);
}

/** @param {string} id */
function openTable(id) {
  const rules = setup.rules[race.rules];
  byId("best").textContent = `${setup.bests[rules.id] ?? "–"}`;
  /** @type {State} */
  const state = {
    version: 0,
    status: "waiting",
    score: 0,
    passes_left: rules.passes && rules.passes - 1,
    pyramid: [],
    stock: 0,
    stock_seen: [],
    waste: [],
    undoable: 0,
    hint: null,
  };
  const { round, rounds } = race.match;
  if (race.duel) setText(document, "#table h1", gettext("Duel"));
  if (rounds > 1) setText(document, "#table h1", gettext("Round %(round)s", { round }));
  const game = { id, rules, state, elapsedMs: 0 };
  if (table) table.load(game);
  else table = new Table(game, { restart, result: leaveTable });
  table.clockMs = msLeft;
}

async function restart() {
  if (await table?.mayDiscard(gettext("Restart"))) table?.play("restart");
}

function leaveTable() {
  const state = table?.game.state;
  // The race's socket can announce the end just before the game's own announces the win.
  const pause = state && isFinal(state) && state.status !== "won" ? 0 : CELEBRATION_MS;
  const game = table?.game.setup.id;
  setTimeout(() => {
    if (game !== race.game || hasLeftTable) return; // The next round may have come meanwhile.
    hasLeftTable = true;
    closeDialogs();
    show(race);
    byId("headline").focus();
  }, pause);
}

/** It runs many times a second, so it writes only what has changed: any write costs a frame. */
function tick() {
  const now = performance.now() + clockOffset;
  const startsAt = race.starts_at ?? now;
  const count = byId("count");
  const number = startsAt > now ? `${Math.ceil((startsAt - now) / 1000)}` : gettext("Go!");
  if (race.phase === "countdown" && count.textContent !== number) {
    count.textContent = number;
    sound(startsAt > now ? "count" : "go");
  }
  if (race.phase !== "lobby") tickWatch(race, now);
  const left = msLeft();
  showText("time-left", clockText(left));
  byId("clock").classList.toggle("last-call", left < LAST_MINUTE_MS + 1000);
}

/** The time left, rounded up to the second, so that the clock reads 0:00 only at the end. */
function msLeft() {
  const now = performance.now() + clockOffset;
  const startsAt = race.starts_at ?? now;
  const endsAt = Math.min(startsAt + race.limit_ms, race.last_call_at ?? Infinity);
  return endsAt - Math.max(now, startsAt) + 999;
}

byId("rematch").onclick = async () => {
  // A teacher who hosted without racing goes on doing so.
  const answer = await post(raceApi.race(race.code, "rematch"), {
    seat: !!race.seat || !race.hosting,
    latest: true,
  });
  if (answer) location.assign(racePages.race(answer.code));
};
byId("end").onclick = async () => {
  const { code, phase, match } = race;
  const action = match.rounds > 1 ? gettext("End this round") : gettext("End the race");
  const isSure = await (phase === "over"
    ? ask(gettext("End the match"), gettext("The table stands as it is."), gettext("Go back"))
    : ask(action, gettext("Everyone keeps the best score they have reached."), gettext("Go back")));
  // If the round ended while they thought, this would end the whole match.
  if (isSure && code === race.code && phase === race.phase) act("end");
};
byId("hold").onclick = ({ detail }) => detail < 2 && act("hold", { held: !race.match.held });
byId("leave-match").onclick = () => act("leave");
byId("managing").ontoggle = placeRoster;
listenForReactions(act);
byId("wait-form").onsubmit = (event) => {
  event.preventDefault();
  enter("wait", byId("late-name", HTMLInputElement).value.trim());
};
findAll("#wait-form label")[0].hidden = !setup.hasMadeUpName || race.classroom;
byId("report").onclick = async (event) => {
  if (!race.classroom) return;
  event.preventDefault();
  const warning = gettext("It has every pupil's place, so keep it off the projector.");
  if (await ask(gettext("Open the report"), warning, gettext("Go back")))
    location.assign(racePages.report(race.match.code));
};
listenInLobby(act, (name) => enter("join", name), setup.hasMadeUpName && !!race.seat);
show(race);
setInterval(tick, 50);
// Fetching the site for offline play must not compete with a race that is under way.
if (race.phase === "lobby" || race.phase === "over") prepareForOffline();
