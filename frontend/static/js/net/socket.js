// A websocket that notices when it has gone quiet, and reconnects with back-off.

/** @import { Json } from "../types" */

const LEAST_PATIENCE_MS = 6000;
const MOST_PATIENCE_MS = 54_000;
const HEARTBEAT_MS = 20_000;
const LONGEST_WAIT_MS = 8000;
const FINAL_CLOSE_CODES = [4400, 4403, 4404];
const SPARE_MS = 60_000;

/** @type {WebSocket | undefined} Left open by the last game, so the next needs no handshake. */
let spare;
let spareTimer = 0;

/**
 * How long to wait for an answer. A fixed wait would never be enough on a very slow network.
 * @param {number} ms How long the last one took, or was awaited in vain.
 */
export const patienceAfter = (ms) =>
  Math.min(Math.max(3 * ms, LEAST_PATIENCE_MS), MOST_PATIENCE_MS);

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #patience = patienceAfter(0);
  #isAwaitingAnswer = false;
  #isStopped = false;
  /** True once the server has sent something other than a refusal. */
  isUp = false;
  failures = 0;
  hasConnected = false;

  /**
   * @param {string} path
   * @param {(message: Json) => void} onMessage A pong gains `delay`, half its round trip.
   * @param {(isUp: boolean) => void} onChange
   * @param {string} [game] The id of a game, which may take over the last game's connection.
   */
  constructor(path, onMessage, onChange, game) {
    this.game = game;
    this.url = location.origin.replace("http", "ws") + path;
    this.onMessage = onMessage;
    this.onChange = onChange;
    const check = () => {
      if (this.isUp) this.ping();
      else if (!this.#socket && !document.hidden) this.connect();
    };
    for (const event of ["online", "focus", "visibilitychange"]) addEventListener(event, check);
    addEventListener("offline", () => this.#socket && this.#lose());
    this.connect();
  }

  connect() {
    this.#drop();
    if (this.#isStopped) return;
    this.#expectAnswer();
    const socket = spare?.readyState === WebSocket.OPEN ? spare : new WebSocket(this.url);
    // Until the server has switched, whatever it says is about the last game.
    let isSwitching = socket === spare;
    spare = undefined;
    this.#socket = socket;
    if (isSwitching) this.send({ type: "switch", game: this.game });
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (isSwitching) isSwitching = message.game !== this.game;
      else this.#receive(message);
    };
    socket.onclose = ({ code }) =>
      !isSwitching && FINAL_CLOSE_CODES.includes(code) ? this.stop() : this.#lose();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (!this.#isAwaitingAnswer) this.#expectAnswer();
  }

  ping() {
    this.send({ type: "ping", id: Math.round(performance.now()) });
  }

  /** @param {boolean} [isWantedAgain] Whether to leave it open a while, for the next game. */
  stop(isWantedAgain) {
    this.#isStopped = true;
    if (isWantedAgain && this.isUp && this.#socket) {
      spare = this.#socket;
      this.#socket = undefined;
      spare.onmessage = spare.onclose = null;
      clearTimeout(spareTimer);
      spareTimer = setTimeout(() => spare?.close(), SPARE_MS);
    }
    this.#drop();
  }

  /** @param {Json} message */
  #receive(message) {
    // The server times this answer, and gives the wait back.
    if (message.type === "ping") this.send({ ...message, type: "pong" });
    this.#isAwaitingAnswer = false;
    this.#after(HEARTBEAT_MS, () => this.ping());
    if (message.type === "pong") {
      const roundTrip = performance.now() - message.id;
      message.delay = roundTrip / 2;
      this.#patience = patienceAfter(roundTrip);
    }
    this.onMessage(message);
    if (this.isUp || !this.#socket || message.type === "refused") return;
    this.isUp = this.hasConnected = true;
    this.failures = 0;
    this.onChange(true);
    this.ping();
  }

  #lose() {
    this.#drop();
    // Spread out, so that a class does not come back all in one instant.
    const wait = Math.min(200 * 2 ** this.failures++, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
    this.#after(wait, () => this.connect());
    this.onChange(false);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = undefined;
    this.isUp = false;
  }

  #expectAnswer() {
    this.#isAwaitingAnswer = true;
    this.#after(this.#patience, () => {
      this.#patience = patienceAfter(this.#patience);
      this.#lose();
    });
  }

  /** @type {(ms: number, action: () => void) => void} */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
