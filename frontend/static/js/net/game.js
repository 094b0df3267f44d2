// Keeps one game in step with the server. Moves show at once and are sent without waiting, each
// naming its version, so sending one again after a dropped connection can never double it.

/** @import { Json, Rules, State } from "../types" */
import { isFinal, predict } from "../board/predict.js";
import { gettext } from "../words.js";
import { request } from "./api.js";
import { api, sockets } from "./routes.js";
import { Socket } from "./socket.js";

const POST_RETRY_MS = 1500;
const POST_TIMEOUT_MS = 8000;
const MOVES_PER_POST = 100;
const FAILURES_BEFORE_POSTING = 4;
const PASSING_ERRORS = ["unavailable", "rate_limited"];
const FINAL_ERRORS = ["not_found", "forbidden"];

/**
 * @typedef {{ id: string, rules: Rules, state: State, elapsedMs: number, token?: string }} Setup
 * @typedef {object} Listener
 * @property {() => void} change
 * @property {(message: string) => void} refusal
 * @property {(isConnected: boolean) => void} connection
 * @property {(message: string) => void} lost
 */

export class Game {
  /** @type {string[]} Moves that the server has not answered yet. */
  pending = [];
  #isPosting = false;
  #isClosed = false;

  /**
   * @param {Setup} setup
   * @param {Listener} listener
   */
  constructor(setup, listener) {
    this.setup = setup;
    this.listener = listener;
    this.confirmed = this.state = setup.state;
    this.startedAt = performance.now() - setup.elapsedMs;
    this.tabs = new BroadcastChannel(setup.id);
    this.tabs.onmessage = ({ data }) => this.#accept(data);
    this.socket = new Socket(
      sockets.game(setup.id, setup.token),
      (message) => this.#receive(message),
      (isUp) => this.#linkChanged(isUp),
    );
  }

  get elapsedMs() {
    if (this.confirmed.status === "waiting") return 0;
    return this.confirmed.time_ms ?? performance.now() - this.startedAt;
  }

  /** @param {string} move */
  play(move) {
    const { version } = this.state;
    this.pending.push(move);
    if (this.socket.isUp) this.socket.send({ type: "move", version, move });
    else this.#post();
    this.#update();
  }

  close() {
    this.#isClosed = true;
    this.socket.stop();
    this.tabs.close();
  }

  /** @param {boolean} isUp */
  #linkChanged(isUp) {
    if (isUp) {
      const { version } = this.confirmed;
      for (const [index, move] of this.pending.entries()) {
        this.socket.send({ type: "move", version: version + index, move });
      }
    } else this.#post();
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
    const { id, token } = this.setup;
    const body = { version: this.confirmed.version, moves: this.pending.slice(0, MOVES_PER_POST) };
    const path = token ? api.embeddedMoves(id) : api.game(id, "moves");
    const answer = await request(path, body, { token, timeout: POST_TIMEOUT_MS });
    const failed = PASSING_ERRORS.includes(answer.error) || !answer.state;
    if (this.#usesPosts) {
      this.listener.connection(!failed);
      this.#receive(answer);
    }
    if (failed) await new Promise((resolve) => setTimeout(resolve, POST_RETRY_MS));
    this.#isPosting = false;
    if (failed || this.pending.length) this.#post();
  }

  /** @param {Json} message */
  #receive(message) {
    const { error } = message;
    if (this.#isClosed || PASSING_ERRORS.includes(error)) return;
    if (FINAL_ERRORS.includes(error)) {
      this.close();
      this.listener.lost(message.message);
      return;
    }
    if (message.elapsed_ms !== undefined) {
      this.startedAt = performance.now() - message.elapsed_ms - (message.delay ?? 0);
    }
    const state = message.type === "state" ? message : message.state;
    if (!state) return;
    if (error === "stale" && state.version < this.confirmed.version) {
      // Only a restore from a backup takes a game back, and the server's word stands even so.
      this.confirmed = state;
      this.pending = [];
      this.#update();
      this.listener.refusal(gettext("The server has gone back to an earlier position."));
    }
    if (this.#accept(state)) this.tabs.postMessage(state);
    // A stale move was either played already, or overtaken: #accept has dealt with both.
    if (error && error !== "stale" && this.pending.length) {
      this.pending = [];
      this.#update();
      this.listener.refusal(message.message);
    }
    if (isFinal(this.confirmed)) this.close();
  }

  /**
   * Takes a newer state as the truth, and keeps the pending moves only if it is the one they expect.
   * @param {State} state
   */
  #accept(state) {
    const answered = state.version - this.confirmed.version;
    const isStart = this.confirmed.status === "waiting" && state.status !== "waiting";
    if (answered <= 0 && !isStart) return false;
    if (isStart) {
      this.startedAt = performance.now();
      this.socket.ping();
    }
    const expected = this.#after(this.pending.slice(0, answered));
    const isExpected =
      answered <= this.pending.length && (expected.isGuess || sameCards(expected, state));
    this.pending = isExpected && !isFinal(state) ? this.pending.slice(answered) : [];
    this.confirmed = {
      ...state,
      earlier: isExpected && !expected.isGuess ? expected.earlier : undefined,
    };
    this.#update();
    return true;
  }

  #update() {
    this.state = this.#after(this.pending);
    this.listener.change();
  }

  /** @param {string[]} moves */
  #after(moves) {
    return moves.reduce((state, move) => predict(state, this.setup.rules, move), this.confirmed);
  }
}

/** @type {(first: State, second: State) => boolean} */
const sameCards = (first, second) =>
  first.stock === second.stock &&
  first.waste.length === second.waste.length &&
  `${first.pyramid}` === `${second.pyramid}`;
