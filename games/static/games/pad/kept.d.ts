// What the pad keeps on the phone.

import type { Command, Game, LogEvent, Posting, TileSet } from "../client/game.js";

/** A letter of a word. One that is `laid` also records a tile; any other uses a tile that is recorded elsewhere. */
export interface Letter {
  letter: string;
  bonus: number;
  laid: boolean;
  /** Among the rest of the tiles: it lies orange on the table, so some word must have flipped it. */
  orange?: boolean;
}

export interface Turn {
  seat: number;
  letters: Letter[];
  /** When the player was tapped, if that was during the race, before any spelling. */
  tapped?: number;
  bust?: "pass" | "timeout";
  early?: boolean;
  tied?: boolean;
  unmakeable?: boolean;
  /** Set if the player asked for help. Empty if all agreed. */
  refusedBy?: number[];
}

/** A round as it is being typed. */
export interface Draft {
  turns: Turn[];
  /** The tiles that no word laid. */
  rest: Letter[];
  /** Where the keys write: a turn, by its index, or the rest of the tiles. */
  hand: number | "rest" | null;
  caret: number;
  timer?: number;
  challenge?: { seat: number; target: number };
  redraw?: boolean;
  /** Tiles are in play though no call is typed, as when time was called just after they dropped. */
  late?: boolean;
  /** The side of the tiles that the pad asks for. Set once the round has reached its clean-up. */
  cleanUp?: "ivory" | "orange";
  /** The pad had this many of a letter, and was told that the table has fewer. */
  absent?: { letter: string; count: number };
}

/** A round on the keys, real or for practice, and where its changes go. */
export interface Typing {
  game: Game;
  draft: Draft;
  /** The tile that a letter's key stands for. */
  tileOf(letter: string): { letter: string; bonus: number };
  /** The lightning tile may be among these tiles. */
  lightning: boolean;
  /** No director has confirmed the bonus numbers. */
  guessed: boolean;
  change(draft: Draft): void;
  /** A change that is no step to undo. */
  look(draft: Draft): void;
  score(): void;
}

/** Commands that go to the server together. One of `rulings` is only a verdict that the table noted. */
export interface Entry {
  commands: Command[];
  at: number;
  offline: boolean;
  draft?: Draft;
  /** The totals that the table agreed to, for a confirmation. */
  totals?: number[];
  /** Set from the first attempt until its answer, since the server may have it. */
  posting?: Posting;
  /** For a noted verdict: how many rounds were waiting when it was last reported. */
  reported?: number;
  /** The play that it followed when it was first sent. It is sent again only after the same. */
  follows?: string;
}

/** An entry that the server took, with one of the events that it wrote. */
export interface Sent {
  entry: Entry;
  seq: number;
  hash: string;
}

export interface WaitingRound {
  recorded_at: string;
  tiles: string;
  calls: { seat: number; word: string; points: number }[];
}

export type Moment = Pick<Entry, "at" | "offline">;

/** What to do next about the queue. */
export type Action =
  | { type: "wait" }
  | { type: "change"; journal: Journal }
  /** Until the game changes or the scorekeeper mends it. With no `refusal`, the game has moved on. */
  | { type: "stop"; refusal: string }
  /** Give the first entry its request, and store that before it goes. */
  | { type: "prepare"; commands: Command[] }
  | { type: "post"; entry: Entry; posting: Posting }
  /** Nothing waits, so say whether tiles are in play. */
  | { type: "announce" }
  /** Put the waiting rounds to the referee. */
  | { type: "ask" }
  /** Show the desk a noted verdict. */
  | { type: "report"; entry: Entry; body: { rounds: WaitingRound[] } }
  /** Fetch the events after a version, and go on with the journal as it is by then. */
  | { type: "read"; after: number; resume(journal: Journal, events: LogEvent[]): Action };

/** Never changed in place: a step gives a new one. */
export type Journal = Readonly<JournalFields>;

interface JournalFields {
  /** The tab that may write. */
  owner: string;
  /** A seated player's id, or someone else's name. */
  keeper: string;
  /** The game that the first entry of the queue follows on from. */
  base: Game | null;
  /** In place of `base`, once that is no longer stored: the id of the game that `sent` belongs to. */
  over: string;
  tileSet: TileSet | null;
  /** No director had confirmed the tile set when the game began. */
  guessed: boolean;
  /** The server's clock, less this device's. */
  ahead: number;
  sent: Sent[];
  queue: Entry[];
  /** Later rounds, which wait while round `after` is mended. */
  parked: { after: number; queue: Entry[] } | null;
  /** A ruling differed from the verdict that was noted, so the waiting rounds go to the referee. */
  overruled: boolean;
  /** The waiting rounds were put to the referee after this version. */
  asked: { version: number; rounds: number } | null;
  drafts: Record<string, Draft | undefined>;
  lastTyped: Draft | null;
  /** The tiles of each round that was typed here, for their bonus numbers. */
  boards: Record<number, string | undefined>;
  /** At the end, by seat: the `values` typed so far, the `count` that it really holds, and how many were `due`. */
  hands: Record<number, { values: number[]; count: number; due: number } | undefined>;
  /** Where the last round's words took better tiles than the players picked up. */
  flips: string[];
  /** What the table is told until it next types. */
  advice: string[];
  /** The director's message that was put away, to make room. */
  messageRead: string;
  /** Rounds that will not be sent. They stay until the scorekeeper puts them away. */
  aside: { why: string; lines: string[] }[];
}
