// A race's page. It follows the race from the lobby, through the countdown and the table, to the
// standings.

/** @import { Json, Race, State } from "../types" */
import { isFinal } from "../board/predict.js";
import { request } from "../net/api.js";
import { recall } from "../net/kept.js";
import { api, pages, sockets } from "../net/routes.js";
import { Socket } from "../net/socket.js";
import { listenInLobby, showLobby } from "../race/lobby.js";
import { setText } from "../race/rows.js";
import { showTrack } from "../race/track.js";
import { showWatch } from "../race/watch.js";
import { notify, sound } from "../ui/feedback.js";
import { byId, clockText, readSetup } from "../ui/page.js";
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
let hasLeftTable = race.entrants.some(
  ({ seat, status }) => seat === race.seat && (status === "won" || status === "finished"),
);

const socket = new Socket(sockets.race(race.code), receive, (isUp) => {
  const isBlocked = !socket.hasConnected && socket.failures >= BLOCKED_AFTER_FAILURES;
  const trouble = isBlocked
    ? gettext("Races need websockets, which this network seems to block.")
    : gettext("Reconnecting…");
  byId("trouble").textContent = isUp ? "" : trouble;
});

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

/** @type {import("../race/lobby.js").Act} */
async function act(action, body = {}) {
  const answer = await post(api.race(race.code, action), body);
  // The socket may have brought later news while this answer was on its way.
  show(/** @type {Race} */ (answer && answer.now >= race.now ? answer : race));
  return !!answer;
}

/** @type {(action: string, name?: string) => Promise<boolean>} */
async function enter(action, name) {
  if (name && !(await post(api.me, { name }))) return false;
  const isIn = await act(action);
  // A first-time visitor has only now got the cookie that says who they are.
  if (isIn) socket.connect();
  return isIn;
}

/** @param {Race} latest */
function show(latest) {
  const hadWinner = race.entrants[0]?.status === "won";
  const hadLastCall = race.last_call_at;
  if (latest.waiting && latest.rematch && !race.rematch)
    location.assign(pages.race(latest.rematch));
  race = latest;
  const isRacing = race.phase === "countdown" || race.phase === "running";
  // Moves kept from an earlier page are accounted for even if the race has ended since.
  if (race.game && ((isRacing && !hasLeftTable) || recall(race.game)))
    table ??= openTable(race.game);
  const isAtTable = !!table && !hasLeftTable;
  byId("table").hidden = !isAtTable;
  byId("site").hidden = isAtTable || race.phase === "countdown";
  byId("lobby").hidden = race.phase !== "lobby";
  byId("watch").hidden = race.phase === "lobby";
  if (race.phase === "lobby")
    showLobby(race, setup.rules[race.rules].name, setup.levels[race.difficulty], act);
  else if (isAtTable) showTrack(race);
  else showWatch(race, setup.hasLaterRace);
  const [leader] = race.entrants;
  if (isAtTable && !hadWinner && leader?.status === "won" && leader.seat !== race.seat) {
    notify(gettext("%(name)s cleared it. Play on, or Finish.", { name: leader.name }));
  }
  if (isAtTable && race.last_call_at && !hadLastCall) {
    notify(gettext("Nobody is playing on. The race ends in a minute, unless someone does."));
  }
  if (isAtTable && race.phase === "over") leaveTable();
  tick();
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
  const opened = new Table({ id, rules, state, elapsedMs: 0 }, { result: leaveTable });
  opened.clockMs = msLeft;
  return opened;
}

function leaveTable() {
  const state = table?.game.state;
  // The race's socket can announce the end just before the game's own announces the win.
  const pause = state && isFinal(state) && state.status !== "won" ? 0 : CELEBRATION_MS;
  setTimeout(() => {
    hasLeftTable = true;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    show(race);
  }, pause);
}

function tick() {
  const now = performance.now() + clockOffset;
  const startsAt = race.starts_at ?? now;
  const count = byId("count");
  byId("countdown").hidden = race.phase !== "countdown";
  const number = startsAt > now ? `${Math.ceil((startsAt - now) / 1000)}` : gettext("Go!");
  if (race.phase === "countdown" && count.textContent !== number) {
    count.textContent = number;
    sound(startsAt > now ? "count" : "go");
  }
  const left = msLeft();
  setText(document, "#time-left", clockText(left));
  byId("clock").classList.toggle("last-call", left < LAST_MINUTE_MS + 1000);
}

/** Rounded up to the second, so that it reads 0:00 only at the end. */
function msLeft() {
  const now = performance.now() + clockOffset;
  const startsAt = race.starts_at ?? now;
  const endsAt = Math.min(startsAt + race.limit_ms, race.last_call_at ?? Infinity);
  return endsAt - Math.max(now, startsAt) + 999;
}

byId("rematch").onclick = async () => {
  // A teacher who hosted without racing goes on doing so.
  const answer = await post(api.race(race.code, "rematch"), {
    seat: !!race.seat || !race.hosting,
    latest: true,
  });
  if (answer) location.assign(pages.race(answer.code));
};
byId("end").onclick = async () =>
  (await ask(
    gettext("End the race"),
    gettext("Everyone keeps the best score they have reached."),
    gettext("Go back"),
  )) && act("end");
byId("wait").onclick = () => enter("wait");
listenInLobby(act, (name) => enter("join", name), setup.hasMadeUpName && !!race.seat);
show(race);
setInterval(tick, 50);
