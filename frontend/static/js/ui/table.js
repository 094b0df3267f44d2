// Joins the board, the controls and the game into a table that can be played.

/** @import { PlayedGame, State } from "../types" */
/** @import { Listener, Setup } from "../net/game.js" */
import { Board } from "../board/board.js";
import { cardNames } from "../board/cards.js";
import { keepingFocus, listenToKeyboard } from "../board/keyboard.js";
import { listenToPointer } from "../board/pointer.js";
import { cardFault, moveFault, waitFault } from "../engine/faults.js";
import { isFinal } from "../engine/position.js";
import { Game } from "../net/game.js";
import { pages } from "../net/routes.js";
import { gettext } from "../words.js";
import { explain, explanationOf, notify, showChange, sound } from "./feedback.js";
import { byId, clockText, findAll, linkTo, showText } from "./page.js";
import { showPairOf, showPanel, showPause, showSunrise, whatCounts } from "./panel.js";
import { learnFrom, promptFor } from "./prompts.js";
import { showResult } from "./result.js";
import { changeSetting, settings } from "./settings.js";

const MOVES_WORTH_ASKING_ABOUT = 10;
const TICK_MS = 200;

export class Table {
  /** @type {string | null} */
  #selected = null;
  #wantsHint = false;
  #isConnected = true;
  /** @type {HTMLElement | undefined} Where a keyboard player was before a pause. */
  #focusedCard;
  /** @type {State} */
  #shown;
  /** @type {ReturnType<typeof promptFor>} */
  #prompt;
  /** What the clock shows. A race counts down instead. */
  clockMs = () => this.game.elapsedMs;
  /** Draws what a page has added to the table. */
  onShow = () => {};
  /** @type {(body: HTMLElement) => void} Adds to the result, each time that it is written. */
  onResult = () => {};

  /**
   * @param {Setup} setup
   * @param {Record<string, () => unknown>} pageActions What the page adds to or changes in the
   *   controls, by `data-action`. Each page has its own `restart`. `result` also runs when the
   *   game ends.
   * @param {new (setup: Setup, listener: Listener) => PlayedGame} GameKind
   */
  constructor(setup, pageActions, GameKind = Game) {
    this.GameKind = GameKind;
    this.rules = setup.rules;
    byId("table").classList.remove("undrawn");
    this.board = new Board(byId("board"), setup.rules);
    byId("table").classList.toggle("plays-on", !!setup.rules.deal);
    this.#shown = setup.state;
    /** @type {Record<string, () => unknown>} */
    this.actions = {
      draw: () => this.play(this.game.state.stock ? "draw" : "recycle"),
      pause: () => this.#togglePause(),
      resume: () => this.#togglePause(),
      undo: () => this.play("undo"),
      hint: () => this.#hint(),
      mute: toggleSound,
      menu: () => byId("menu", HTMLDialogElement).showModal(),
      escape: () => (this.#selected ? this.#select(null) : this.actions.menu()),
      finish: async () =>
        (await this.mayFinish(gettext("Finish"), gettext("This ends the game for good."))) &&
        this.play("finish"),
      result: () => showResult(this),
      ...pageActions,
    };
    /** @type {PlayedGame} */
    this.game = this.load(setup);
    this.#listen();
  }

  /**
   * @param {Setup} setup
   * @returns {PlayedGame}
   */
  load(setup) {
    this.game?.close();
    this.rules = setup.rules;
    this.board.clear();
    this.game = new this.GameKind(setup, {
      change: () => this.#show(),
      dropped: (message) => this.#showDropped(message),
      connection: (isConnected) => {
        this.#isConnected = isConnected;
        this.#showConnection();
      },
      lost: showLost,
    });
    this.#shown = setup.state;
    this.#wantsHint = false;
    this.#isConnected = true;
    this.#select(null);
    this.board.mark(null);
    for (const id of ["narration", "dropped"]) showText(id, "");
    notify("");
    this.game.resume();
    return this.game;
  }

  /** @param {string} move */
  play(move) {
    const fault = moveFault(this.game.state, this.rules, move);
    if (fault) return this.#refuse(move, fault);
    notify("");
    this.#wantsHint = false;
    this.board.mark(null);
    // Draw, recycle, restart and resume share one sound, and undo, finish and pause another.
    sound(/^[dr]/.test(move) ? "draw" : /^[ufp]/.test(move) ? "undo" : "pair");
    if (byId("prompt")) learnFrom(move, this.#prompt);
    this.game.play(move);
  }

  /** @param {string} move */
  suggest(move) {
    this.board.mark(move);
    if (move === "draw") notify(gettext("Draw from the stock."));
    else if (move === "recycle") notify(gettext("Turn the waste over."));
    else notify(gettext("Remove the %(cards)s.", { cards: cardNames(move.split("+")) }));
  }

  /**
   * Whether the game may be thrown away. It asks the player only if they have got some way.
   * @param {string} action
   */
  async mayDiscard(action) {
    const { status, undoable } = this.game.state;
    if (status !== "playing" || undoable < MOVES_WORTH_ASKING_ABOUT) return true;
    return ask(action, gettext("You will lose the position you have reached."));
  }

  /**
   * Asks the player whether to finish, and tells them which score will count.
   * @param {string} action
   * @param {string} consequence
   */
  mayFinish(action, consequence) {
    const figure = whatCounts(this.game.state);
    return ask(action, `${consequence} ${figure || gettext("The best score you reached counts.")}`);
  }

  #listen() {
    listenToKeyboard(this.board.root, (action) => this.actions[action]());
    listenToPointer(this.board.root, {
      tap: (card) => this.#tap(card),
      drop: (card, onto) => this.play(`${card}+${onto}`),
      tapStock: () => this.actions.draw(),
      isPair: (card, other) => !moveFault(this.game.state, this.rules, `${card}+${other}`),
    });
    addEventListener("click", (event) => {
      const button = /** @type {Element} */ (event.target).closest("[data-action]");
      if (!(button instanceof HTMLElement)) return;
      button.closest("dialog")?.close();
      if (event.detail) button.blur(); // After a click, Space should draw and not press it again.
      this.actions[button.dataset.action ?? ""]();
    });
    setInterval(() => showText("time", clockText(this.clockMs())), TICK_MS);
  }

  #togglePause() {
    const { state } = this.game;
    if (!byId("pause")) return notify(gettext("This game cannot be paused."));
    this.#select(null);
    if (!state.paused) this.#focusedCard = findAll(":focus", this.board.root)[0];
    this.play(state.paused ? "resume" : "pause");
    if (state.paused) this.#focusedCard?.focus();
  }

  /** @param {string} card */
  #tap(card) {
    const { state } = this.game;
    const selected = this.#selected;
    const fault = waitFault(state) || cardFault(state, this.rules, card);
    if (isFinal(state)) return;
    if (fault) return this.#refuse(card, fault);
    if (card[0] === "K") return this.play(card);
    if (card === selected) return this.#select(null);
    // If the two are no pair, the second stays in hand: it is the one the player is looking at.
    this.#select(card);
    if (selected) this.play(`${selected}+${card}`);
    else sound("select");
  }

  /** @param {string | null} card */
  #select(card) {
    this.#selected = card;
    this.board.select(card);
    showPairOf(card);
  }

  #hint() {
    const { state, pending } = this.game;
    if (state.paused) return;
    // Without the whole deck, the hint comes with the server's answer to the waiting moves.
    this.#wantsHint = pending.length > 0 && !state.isEnding && !state.line && !state.hint;
    if (state.hint) this.suggest(state.hint);
    else if (state.status === "stuck") notify(gettext("No move can help. Try Undo."));
    this.#explain();
  }

  #explain() {
    const aboutHint = this.#wantsHint ? gettext("The hint will come when the server answers.") : "";
    explain(aboutHint || explanationOf(this.game.state, this.rules));
  }

  #showConnection() {
    const trouble = this.game.isKept
      ? gettext("Reconnecting… Your moves are kept.")
      : gettext("Reconnecting… Keep this page open.");
    showText("connection", this.#isConnected ? "" : trouble);
  }

  /** @param {string} message */
  #showDropped(message) {
    notify(message, true);
    sound("refusal");
    // The table's notice is out of sight behind a result, or once a race shows its standings.
    if (isFinal(this.game.state)) showText("dropped", message);
  }

  /** @type {(move: string, message: string) => void} */
  #refuse(move, message) {
    this.board.shake(move);
    notify(message);
    sound("refusal");
  }

  #teach() {
    this.#prompt = promptFor(this.game.state, this.rules);
    showText("prompt", this.#prompt?.text ?? "");
    if (this.#prompt?.move) this.board.mark(this.#prompt.move);
  }

  #show() {
    const [before, { state }] = [this.#shown, this.game];
    this.#shown = state;
    keepingFocus(this.board.root, () => this.board.show(state));
    if (this.#selected && cardFault(state, this.rules, this.#selected)) this.#select(null);
    if (state.version !== before.version) this.board.mark(null);
    showPanel(state, this.rules);
    if (byId("taken-back")) showText("taken-back", `${state.taken_back}`);
    this.onShow();
    showPause(state, this.game.confirmed);
    showSunrise(state.status === "won");
    if (byId("prompt")) this.#teach();
    showChange(before, state, this.rules);
    if (this.#wantsHint) this.#hint();
    else this.#explain();
    if (!this.#isConnected) this.#showConnection();
    // Queued, because kept moves can end a game before the constructor has returned.
    if (isFinal(state) && !isFinal(before)) queueMicrotask(() => this.actions.result());
  }
}

/**
 * Asks the player to confirm, and gives their answer.
 * @param {string} action The question's title, and the button that agrees.
 * @param {string} consequence
 * @param {string} [declining] The button that declines.
 * @returns {Promise<boolean>}
 */
export function ask(action, consequence, declining = gettext("Keep playing")) {
  const dialog = byId("confirm", HTMLDialogElement);
  byId("confirm-title").textContent = gettext("%(action)s?", { action });
  byId("confirm-text").textContent = consequence;
  byId("confirm-yes").textContent = action;
  byId("confirm-no").textContent = declining;
  dialog.returnValue = "";
  // The second click of the double click that opened this must not answer it.
  dialog.onclick = (event) => event.detail < 2;
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

function toggleSound() {
  changeSetting("sound", settings.sound === "off" ? "on" : "off");
  notify(settings.sound === "on" ? gettext("Sound on.") : gettext("Sound off."));
}

/** @param {string} message */
function showLost(message) {
  const { kind } = byId("table").dataset;
  const link = linkTo(kind === "embed" ? "" : pages.home, gettext("Start again"));
  byId("connection").replaceChildren(`${message} `, link);
  for (const button of findAll("#table button")) button.setAttribute("disabled", "");
}
