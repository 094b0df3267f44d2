// A game that was dealt on this device. It is a deck and a log, as on the server, and the device
// keeps it until the server has replayed it. Its tabs share that one record.

/** @import { Listener, Setup } from "../net/game.js" */
/** @import { Json, State } from "../types" */
import { moveFault } from "../engine/faults.js";
import { afterMove } from "../engine/game.js";
import { isFinal } from "../engine/position.js";
import { deviceGameName, keep, recall } from "../net/kept.js";
import { gettext } from "../words.js";

/** @param {string} id Of a device game. This record holds the id that the server saved it as. */
export const savedName = (id) => `saved:${id}`;

export class DeviceGame {
  /** @type {string[]} Always empty, because no move waits for a server. */
  pending = [];
  isKept = true;
  /** @type {Json} */
  #record;
  #isClosed = false;

  /**
   * @param {Setup & { record?: Json }} setup Its state is the first position, and `resume` replays
   *   the record's log from there.
   * @param {Listener} listener
   */
  constructor(setup, listener) {
    this.setup = setup;
    this.listener = listener;
    this.state = setup.state;
    this.#record = setup.record ?? {};
    for (const event of ["storage", "pageshow"]) addEventListener(event, () => this.#catchUp());
  }

  get confirmed() {
    return this.state;
  }

  get elapsedMs() {
    const { log, clockFrom } = this.#record;
    const lastMs = log[log.length - 1]?.[0] ?? 0;
    const isStopped = this.state.paused || isFinal(this.state);
    // Never before the last move, even if the device's clock has been set back.
    return isStopped ? lastMs : Math.max(lastMs, Date.now() - clockFrom);
  }

  get savedAs() {
    return recall(savedName(this.setup.id))?.id;
  }

  resume() {
    this.isKept = !!recall(deviceGameName(this.setup.id));
    this.#replay();
  }

  /** @param {string} move */
  play(move) {
    this.#catchUp();
    const { id, rules } = this.setup;
    if (this.#isClosed || moveFault(this.state, rules, move)) return;
    const ms = this.elapsedMs;
    this.state = afterMove(this.state, rules, move);
    this.#record.log.push([ms, move]);
    const { score } = this.state;
    Object.assign(this.#record, {
      clockFrom: Date.now() - ms,
      score,
      isFinal: isFinal(this.state),
    });
    const wasKept = this.isKept || this.state.version === 1;
    this.isKept = keep(deviceGameName(id), this.#record);
    this.listener.change();
    if (!this.isKept && (wasKept || isFinal(this.state)))
      this.listener.dropped(gettext("This device cannot keep the game, so it will not be saved."));
  }

  async giveWay() {
    finishDeviceGame(this.setup.id);
  }

  close() {
    this.#isClosed = true;
  }

  #catchUp() {
    if (this.#isClosed) return;
    const kept = recall(deviceGameName(this.setup.id));
    if (kept && kept.log.length > this.state.version) {
      this.#record = kept;
      this.#replay();
    } else if (!kept && this.isKept && !isFinal(this.state)) {
      // It was finished in another tab and saved, or the player has left this device.
      this.close();
      this.listener.lost(gettext("This game is no longer on this device."));
    }
  }

  #replay() {
    for (const [, move] of this.#record.log.slice(this.state.version))
      this.state = afterMove(this.state, this.setup.rules, move);
    this.listener.change();
  }
}

/** @param {string} id A game with no moves is forgotten instead of finished. */
export function finishDeviceGame(id) {
  const record = recall(deviceGameName(id));
  if (!record || record.isFinal) return;
  const { log } = record;
  const finished = log.length && [...log, [log[log.length - 1][0], "finish"]];
  keep(deviceGameName(id), finished ? { ...record, log: finished, isFinal: true } : undefined);
}
