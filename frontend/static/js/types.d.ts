// The shapes that cross the wire. docs/protocol.md describes them.

import type { Setup } from "./net/game.js";

export interface Scoring {
  start: number;
  per_pyramid_card: number;
  per_card: number;
  per_removal: number;
  per_card_turned: number;
  per_recycle: number;
  rows: number[];
  clear: number[];
}

export interface Deal {
  deck: string[];
  /** Masks of the places in the pyramid, stock and waste, and the recycles. Empty for a whole deal. */
  endgame: number[];
}

export interface Rules {
  id: string;
  name: string;
  passes: number | null;
  draw: number;
  openStock: boolean;
  mustRemoveAll: boolean;
  undoMemory: number | null;
  earlyStuck: "never" | "no_match_left" | "no_removal_in_reach";
  scoring: Scoring;
  /** Only in practice, and only if the deal is not withheld. */
  deal?: Deal;
  /** Only in an endgame: how many of the pyramid's rows it has. */
  rows?: number;
}

export type Status = "waiting" | "playing" | "stuck" | "won" | "finished";

/** A snapshot from the server, or what the engine makes of one. There an unknown card is null. */
export interface State {
  version: number;
  status: Status;
  score: number;
  /** Absent until the server has described the game. */
  best_score?: number;
  passes_left: number | null;
  pyramid: (string | null)[];
  stock: number;
  stock_seen: (string | null)[];
  waste: (string | null)[];
  undoable: number;
  /** Absent until the server has described the game. */
  taken_back?: number;
  hint: string | null;
  time_ms?: number;
  paused?: boolean;
  /** The moves that lead here from the deal. With them, nothing waits for the server. */
  line?: string[];
  /** Where an undo leads, if this page saw it. */
  earlier?: State;
  /** Set once the page has gone back to a position that only the server knows. */
  isGuess?: boolean;
  /** Set once the game is won or finished, if only the server can say how. */
  isEnding?: boolean;
}

/** What a table plays: a game on the server, or one that was dealt on this device. */
export interface PlayedGame {
  setup: Setup;
  state: State;
  confirmed: State;
  pending: string[];
  isKept: boolean;
  readonly elapsedMs: number;
  /** The id under which the server has the result, once it does. */
  readonly savedAs: string | undefined;
  resume(): void;
  play(move: string): void;
  /** Before another game takes its place. */
  giveWay(isWorthTrying?: boolean): Promise<void>;
  close(): void;
}

export interface Racer {
  name: string;
  tag: string;
  kind: "person" | "computer" | "ghost";
  pace: string | null;
  rank: number;
}

export interface Entrant extends Racer {
  seat: number;
  status: Status;
  score: number;
  time_ms: number;
  shape: number;
  ready: boolean;
  connected: boolean;
  host: boolean;
  wins: number;
  replay: string | null;
  credit_ms: number;
  rating: number | null;
  walked_out: boolean;
}

export interface RoundResult {
  points: number;
  cleared: boolean;
  cards: number;
  time_ms: number;
  replay: string | null;
}

export interface TableRow extends Racer {
  points: number;
  time_ms: number;
  forfeited: boolean;
  rounds: (RoundResult | null)[];
}

export interface Match {
  code: string;
  round: number;
  rounds: number;
  rounds_planned: number;
  over: boolean;
  held: boolean;
  next_round_at: number | null;
  latecomers: number;
  full: boolean;
  table: TableRow[];
}

export interface Duel {
  rated: boolean;
  changes: { seat: number; rating: number; change: number; limited: boolean }[];
}

export interface Race {
  code: string;
  phase: "lobby" | "countdown" | "running" | "over";
  rules: string;
  difficulty: string;
  limit_ms: number;
  auto_start: boolean;
  starts_at: number | null;
  last_call_at: number | null;
  stopped_at: number | null;
  rematch: string | null;
  challenge: string | null;
  entrants: Entrant[];
  game: string | null;
  seat: number | null;
  removed: boolean;
  waiting: boolean;
  hosting: boolean;
  standing_in: boolean;
  removable: number[];
  removed_players: { name: string; tag: string }[];
  actions: string[];
  now: number;
  match: Match;
  table_row: number | null;
  leaving: boolean;
  has_report: boolean;
  classroom: boolean;
  locked: boolean;
  alias: string | null;
  duel: Duel | null;
  reactions: { seat: number; reaction: string }[];
}

export interface Frame {
  label: string;
  move: string | null;
  time_ms: number;
  state: State;
}

/** A message or an answer, read by field name where it arrives. */
// biome-ignore lint/suspicious/noExplicitAny: the one type for JSON from the server
export type Json = Record<string, any>;
