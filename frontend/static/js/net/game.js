// Keeps one game in step with the server. Moves show at once and are sent without waiting, each
// naming its version, so sending one again after a dropped connection can never double it.
// Until they are answered the device keeps them, in one queue that the game's tabs share. Given
// the whole deck it also keeps the game itself, for a reload with no network.

/** @import { Json, Rules, State } from "../types" */
import { afterMove } from "../engine/game.js";
import { isFinal } from "../engine/position.js";
import { sleep } from "../ui/page.js";
import { gettext } from "../words.js";
import { request } from "./api.js";
import { copyName, forgetOldMoves, keep, recall } from "./kept.js";
import { api, sockets } from "./routes.js";
import { patienceAfter, Socket } from "./socket.js";

const POST_RETRY_MS = 1500;
const MOVES_PER_POST = 100;
const FAILURES_BEFORE_POSTING = 4;
const PASSING_ERRORS = ["unavailable", "rate_limited"];
const FINAL_ERRORS = ["not_found", "forbidden"];

/**
 * @typedef {object} Setup
 * @property {string} id
 * @property {Rules} rules
 * @property {State} state
 * @property {number} elapsedMs
 * @property {string} [token] An embedded table's.
 * @property {string} [difficulty]
 * @property {{ number: number, fewestPasses: number }} [stage]
 * @property {boolean} [isHelped]
 * @property {boolean} [dealsInPlace] Whether the next game can be shown without a page load.
 */

/**
 * @typedef {object} Listener
 * @property {() => void} change
 * @property {(message: string) => void} dropped Moves that had been shown will not be played.
 * @property {(isConnected: boolean) => void} connection
 * @property {(message: string) => void} lost
 */

export class Game {
  /** @type {string[]} Moves that the server has not answered yet. */
  pending = [];
  /** Whether those moves are in localStorage, and so would outlive this page. */
  isKept = false;
  #isPosting = false;
  #postPatience = patienceAfter(0);
  /** No answer can be older than this version, though news from another tab may overtake one. */
  #oldestAnswer = 0;
  #isClosed = false;
  /** True once a new deal has replaced it. It is then not offered offline, except to play again. */
  #isReplaced = false;
  /** When the server was heard to have stopped the clock, or 0 while it runs. */
  #pausedAt = 0;
  /** When the game ended on this page, or 0. */
  #endedAt = 0;

  /**
   * @param {Setup} setup
   * @param {Listener} listener
   */
  constructor(setup, listener) {
    this.setup = setup;
    this.listener = listener;
    this.confirmed = this.state = setup.state;
    this.startedAt = performance.now() - setup.elapsedMs;
    if (setup.state.paused) this.#pausedAt = performance.now();
    try {
      this.tabs = new BroadcastChannel(setup.id);
      this.tabs.onmessage = ({ data }) => this.#accept(data);
    } catch {
      // Old Safari has none, and Firefox refuses one where storage is denied.
    }
    for (const event of ["storage", "pageshow"]) addEventListener(event, () => this.#catchUp());
    this.socket = new Socket(
      sockets.game(setup.id, setup.token),
      (message) => this.#receive(message),
      (isUp) => this.#linkChanged(isUp),
      setup.id,
    );
  }

  get elapsedMs() {
    if (this.confirmed.status === "waiting") return 0;
    const now = this.#pausedAt || this.#endedAt || performance.now();
    return this.confirmed.time_ms ?? now - this.startedAt;
  }

  get savedAs() {
    return isFinal(this.confirmed) ? this.setup.id : undefined;
  }

  /** Takes up the moves that an earlier page left unanswered. */
  resume() {
    forgetOldMoves();
    const kept = recall(this.setup.id);
    if (kept) {
      this.confirmed = kept.state;
      this.pending = kept.moves;
    }
    if (!this.#accept(this.setup.state)) this.#update();
  }

  /** @param {string} move */
  play(move) {
    if (this.#isClosed) return;
    this.#isReplaced = false;
    this.pending.push(move);
    this.#send(this.pending.length - 1);
    this.#update(true);
  }

  /** The server ends a game that is replaced, so it should have every move first. */
  async giveWay(isWorthTrying = true) {
    while (isWorthTrying && this.pending.length && (await this.#postOnce()));
    this.#isReplaced = true;
    this.#keepCopy();
  }

  close() {
    this.#isClosed = true;
    this.socket.stop(this.setup.dealsInPlace);
    this.tabs?.close();
    this.tabs = undefined;
  }

  /** Takes up the moves that another tab has added, so that two tabs never send different ones. */
  #catchUp() {
    const kept = recall(this.setup.id);
    if (!kept || this.#isClosed) return;
    this.#accept(kept.state);
    const known = this.pending.length;
    const isSameStart = kept.state.version === this.confirmed.version;
    const isSameLine = isSameStart && this.pending.every((move, at) => move === kept.moves[at]);
    if (!isSameLine || kept.moves.length === known) return;
    this.confirmed = kept.state;
    this.pending = kept.moves;
    this.#send(known);
    this.#update();
  }

  /** @param {number} first The first of the pending moves to send. */
  #send(first) {
    if (!this.socket.isUp) return this.#post();
    for (const [index, move] of this.pending.slice(first).entries()) {
      this.socket.send({ type: "move", version: this.confirmed.version + first + index, move });
    }
  }

  /** @param {boolean} isUp */
  #linkChanged(isUp) {
    if (isUp) this.#oldestAnswer = this.confirmed.version;
    this.#send(0);
    if (isUp || !this.#usesPosts) this.listener.connection(isUp);
  }

  /** Some school networks block websockets. */
  get #usesPosts() {
    const { isUp, failures, hasConnected } = this.socket;
    return !isUp && !this.#isClosed && failures >= (hasConnected ? FAILURES_BEFORE_POSTING : 1);
  }

  async #post() {
    if (this.#isPosting || !this.#usesPosts) return;
    this.#isPosting = true;
    const answer = await this.#postMoves();
    const failed = PASSING_ERRORS.includes(answer.error) || !answer.state;
    if (this.#usesPosts) {
      this.listener.connection(!failed);
      this.#receive(answer);
    }
    if (failed) await sleep(POST_RETRY_MS);
    this.#isPosting = false;
    if (failed || this.pending.length) this.#post();
  }

  /** Posts the pending moves, and says whether the server took any. */
  async #postOnce() {
    const waiting = this.pending.length;
    const { state } = await this.#postMoves();
    if (state) this.#accept(state);
    return this.pending.length < waiting;
  }

  async #postMoves() {
    const { id, token } = this.setup;
    const body = { version: this.confirmed.version, moves: this.pending.slice(0, MOVES_PER_POST) };
    const path = token ? api.embeddedMoves(id) : api.game(id, "moves");
    const sentAt = performance.now();
    this.#oldestAnswer = body.version;
    const answer = await request(path, body, { token, timeout: this.#postPatience });
    this.#postPatience = patienceAfter(performance.now() - sentAt);
    return answer;
  }

  /** @param {Json} message */
  #receive(message) {
    const { error } = message;
    if (this.#isClosed || PASSING_ERRORS.includes(error)) return;
    if (FINAL_ERRORS.includes(error)) {
      this.close();
      this.#drop("");
      keep(copyName(this.setup.id));
      this.listener.lost(message.message);
      return;
    }
    const state = message.type === "state" ? message : message.state;
    if (state) this.#hear(state, message);
    if (message.elapsed_ms !== undefined) {
      const toldAt = this.#pausedAt || performance.now() - (message.delay ?? 0);
      this.startedAt = toldAt - message.elapsed_ms;
    }
  }

  /** @type {(state: State, message: Json) => void} */
  #hear(state, { error, message }) {
    if (error === "stale" && state.version < this.#oldestAnswer) {
      // Only a restore from a backup takes a game back, and the server's word stands even so.
      this.confirmed = state;
      this.#drop(gettext("The server has gone back to an earlier position."));
    }
    this.#oldestAnswer = state.version;
    if (this.#accept(state)) this.tabs?.postMessage(withHistory(this.confirmed, 0));
    // A stale move was either played already, or overtaken: #accept has dealt with both.
    if (error && error !== "stale" && this.pending.length) this.#drop(message);
    if (isFinal(this.confirmed)) this.close();
  }

  /**
   * Takes a newer state as the truth, and keeps the pending moves only if it is the one they expect.
   * @param {State} state
   */
  #accept(state) {
    const answered = state.version - this.confirmed.version;
    if (answered < 0 || state.status === "waiting") return false;
    const expected = this.#after(this.pending.slice(0, answered));
    const isExpected = agrees(expected, state);
    if (isExpected && !answered) return false;
    if (this.confirmed.status === "waiting") {
      this.startedAt = performance.now();
      this.socket.ping();
    }
    const isOwnLine = isExpected && answered <= this.pending.length;
    const { earlier, line = state.line } = isOwnLine ? expected : { ...state, earlier: undefined };
    this.confirmed = { ...state, earlier, line };
    if (isExpected) this.pending = this.pending.slice(answered);
    if (!this.pending.length || (isExpected && !isFinal(state))) this.#update();
    else if (isFinal(state)) this.#drop(gettext("This game is over."));
    else this.#drop(gettext("The game has moved on elsewhere."));
    return true;
  }

  /** @param {string} cause */
  #drop(cause) {
    const hadMoves = this.pending.length > 0;
    this.pending = [];
    this.#update(true);
    if (hadMoves) this.listener.dropped(`${cause} ${gettext("Moves still waiting were dropped.")}`);
  }

  /** @param {boolean} overrules Whether to replace even a longer queue that another tab has kept. */
  #update(overrules = false) {
    const { confirmed, pending: moves, setup } = this;
    this.state = this.#after(moves);
    this.#endedAt = isFinal(this.state) ? this.#endedAt || performance.now() : 0;
    this.#followPause();
    const kept = recall(setup.id);
    if (overrules || !kept || kept.state.version + kept.moves.length <= this.state.version) {
      const undos = confirmed.line ? 0 : moves.filter((move) => move === "undo").length;
      const state = withHistory(confirmed, undos);
      // Any page sends a practice game's moves, or says that it is too late.
      const record = { state, moves, path: location.pathname, isLasting: !!setup.rules.deal };
      this.isKept = keep(setup.id, moves.length ? record : undefined);
      if (isFinal(confirmed) && !this.#isReplaced) keep(copyName(setup.id));
      else this.#keepCopy();
    }
    this.listener.change();
  }

  #keepCopy() {
    const { setup, elapsedMs } = this;
    const { score, status, version } = this.state;
    const marks = { isReplaced: this.#isReplaced, isLasting: this.pending.length > 0 };
    const state = withHistory(this.confirmed, 0);
    // A copy is opened by the offline table, which is not the page that can deal in place.
    const copy = { ...setup, ...marks, state, elapsedMs, dealsInPlace: false };
    if (setup.rules.deal) keep(copyName(setup.id), { ...copy, shown: { score, status, version } });
  }

  #followPause() {
    if (!this.confirmed.paused === !this.#pausedAt) return;
    if (this.#pausedAt) this.startedAt += performance.now() - this.#pausedAt;
    this.#pausedAt = this.#pausedAt ? 0 : performance.now();
    this.socket.ping(); // The pong brings the server's own figure.
  }

  /** @param {string[]} moves */
  #after(moves) {
    return moves.reduce((state, move) => afterMove(state, this.setup.rules, move), this.confirmed);
  }
}

/** @type {(predicted: State, actual: State) => boolean} */
const agrees = (predicted, actual) =>
  predicted.isGuess
    ? predicted.undoable === actual.undoable
    : predicted.stock === actual.stock &&
      !predicted.paused === !actual.paused &&
      predicted.passes_left === actual.passes_left &&
      `${predicted.pyramid}` === `${actual.pyramid}` &&
      `${predicted.waste.map((card, at) => card ?? actual.waste[at] ?? "?")}` === `${actual.waste}`;

/** @type {(state: State, undos: number) => State} A copy that keeps `undos` earlier states. */
const withHistory = (state, undos) => ({
  ...state,
  earlier: undos && state.earlier ? withHistory(state.earlier, undos - 1) : undefined,
});
