// A round as it is typed, in the order that the table plays it. Every function here is pure.
// A word lays a tile only where it cannot do without one. So the pad may know too few tiles, which the count shows.

/** @import { Game, Tile } from "../client/game.js" */
/** @import { Draft, Letter, Turn } from "./kept.js" */

import { seatsInPlay } from "../client/progress.js";
import { LIGHTNING, silentSeats } from "./preview.js";

const MOST_IN_HAND = 13;

/** @returns {Draft} */
export const blank = () => ({ turns: [], rest: [], hand: null, caret: 0 });

/** @param {Draft} draft */
export const isBlank = (draft) =>
  !draft.turns.length && !draft.rest.length && !draft.timer && !draft.redraw && !draft.late;

/** @param {Game} game The server has this round's tiles already, so only calls are left to type. */
export const isDropped = (game) => game.phase === "calling";

/** @param {Turn} turn */
export const wordOf = (turn) => turn.letters.map(({ letter }) => letter).join("");

/** @param {Turn} turn Its word never reached the tiles, so it flips none. */
export const laysNothing = (turn) => Boolean(turn.early || turn.unmakeable || turn.refusedBy?.length);

/** @param {Draft} draft The turns whose words flip tiles. */
export const spelledTurns = (draft) => draft.turns.filter((turn) => turn.letters.length && !laysNothing(turn));

/**
 * @param {{ letter: string }[]} letters
 * @param {string} letter
 */
export const countOf = (letters, letter) => letters.filter((each) => each.letter === letter).length;

/** @param {Draft} draft Play has stopped for a challenge or a tie, which needs the whole round first. */
export const isStopped = (draft) => Boolean(draft.challenge) || draft.turns.some((turn) => turn.tied);

/** @param {Draft} draft The letters that record a tile, in the board's order. */
export function laidLetters(draft) {
  const inWords = draft.turns.flatMap((turn) => turn.letters.filter((letter) => letter.laid));
  return [...inWords, ...draft.rest];
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @returns {Tile[]}
 */
export function knownTiles(game, draft) {
  if (isDropped(game)) return game.board;
  return laidLetters(draft).map(({ letter, bonus }) => ({ letter, bonus, side: "ivory" }));
}

/**
 * @param {Game} game
 * @param {Draft} draft
 */
export const tilesMissing = (game, draft) => (game.draw_size ?? 0) - knownTiles(game, draft).length;

/**
 * @param {Draft} draft
 * @param {number} seat
 */
export const turnOf = (draft, seat) => draft.turns.find((turn) => turn.seat === seat && !turn.early);

/** @param {Draft} draft */
export const turnInHand = (draft) => (typeof draft.hand === "number" ? draft.turns[draft.hand] : undefined);

/** @param {Draft} draft */
export const lettersInHand = (draft) => (draft.hand === "rest" ? draft.rest : (turnInHand(draft)?.letters ?? []));

/**
 * A referee has bust this seat in the round that is being typed.
 * @param {Game} game
 * @param {number} seat
 */
function isPenalised(game, seat) {
  const { bust, penalty_due } = game.seats[seat - 1];
  return isDropped(game) ? bust === "penalty" : penalty_due;
}

/** @param {Game} game The seats that this draft is to account for. */
export function seatsDue(game) {
  return isDropped(game) ? silentSeats(game) : seatsInPlay(game).filter((seat) => !isPenalised(game, seat));
}

/**
 * The seats with neither a word nor a bust yet.
 * @param {Game} game
 * @param {Draft} draft
 */
export function seatsMissing(game, draft) {
  if (draft.redraw) return [];
  return seatsDue(game).filter((seat) => !turnOf(draft, seat)?.bust && !turnOf(draft, seat)?.letters.length);
}

/**
 * @param {Game} game
 * @param {Draft} draft
 */
export const isWhole = (game, draft) => tilesMissing(game, draft) === 0 && !seatsMissing(game, draft).length;

/** @param {Draft} draft Nothing is spelled yet, so a tap is the moment of a call. */
export const isRacing = (draft) => draft.turns.every((turn) => turn.early || !turn.letters.length);

/**
 * @param {Draft} draft
 * @param {Draft["hand"]} hand
 * @returns {Draft}
 */
export function withHand(draft, hand) {
  const cleanUp = hand === "rest" ? (draft.cleanUp ?? "ivory") : draft.cleanUp;
  return { ...draft, hand, cleanUp, caret: lettersInHand({ ...draft, hand }).length };
}

/**
 * @param {Draft} draft
 * @param {Partial<Turn>} changes
 * @returns {Draft}
 */
export function withTurnInHand(draft, changes) {
  return { ...draft, turns: draft.turns.map((turn, at) => (at === draft.hand ? { ...turn, ...changes } : turn)) };
}

/**
 * @param {Draft} draft
 * @param {Letter[]} letters
 * @param {number} caret
 * @returns {Draft}
 */
function withLetters(draft, letters, caret) {
  if (draft.hand === "rest") return { ...draft, rest: letters, caret };
  return { ...withTurnInHand(draft, { letters, bust: undefined }), caret };
}

/**
 * A player's first tap puts them next in the order of calls. Any later tap brings their word back to hand.
 * @param {Draft} draft
 * @param {number} seat
 * @param {number} at
 */
export function tapPlayer(draft, seat, at) {
  const known = turnOf(draft, seat);
  if (known) return withHand(draft, draft.turns.indexOf(known));
  const racing = isRacing(draft);
  const turns = [...draft.turns, { seat, letters: [], tapped: racing ? at : undefined }];
  const inHand = turnInHand(draft);
  const waitsToSpell = racing && inHand && !inHand.bust && !inHand.early;
  return withHand({ ...draft, turns, redraw: false }, waitsToSpell ? draft.hand : turns.length - 1);
}

/**
 * Puts a letter at the caret. In a word, `tidy` gives it a new tile if no known one will do.
 * @param {Draft} draft
 * @param {{ letter: string, bonus: number }} tile
 * @param {boolean} [orange] for one of the rest of the tiles
 */
export function insert(draft, { letter, bonus }, orange = draft.cleanUp === "orange") {
  const letters = [...lettersInHand(draft)];
  if (draft.hand === null || letters.length >= MOST_IN_HAND) return draft;
  const typed = draft.hand === "rest" ? { letter, bonus, laid: true, orange } : { letter, bonus, laid: false };
  letters.splice(draft.caret, 0, typed);
  return withLetters(draft, letters, draft.caret + 1);
}

/** @param {Draft} draft The letter before the caret is on a second, ivory tile, and not on the orange one. */
export function layCopy(draft) {
  const letters = structuredClone(lettersInHand(draft));
  letters[draft.caret - 1].laid = true;
  return withLetters(draft, letters, draft.caret);
}

/** @param {Draft} draft */
export function removeTurnInHand(draft) {
  const turns = draft.turns
    .filter((_, at) => at !== draft.hand)
    .map((turn, at) => (at ? turn : { ...turn, tied: false }));
  const challenge = draft.challenge?.target === turnInHand(draft)?.seat ? undefined : draft.challenge;
  return withHand({ ...draft, turns, challenge }, turns.length ? turns.length - 1 : null);
}

/**
 * With one E fewer, a word lays one E fewer, whichever of them is erased.
 * @param {Draft} draft
 * @param {number} at
 */
function eraseLetter(draft, at) {
  const letters = structuredClone(lettersInHand(draft));
  const [gone] = letters.splice(at, 1);
  const twin = letters.find((each) => each.letter === gone.letter && each.laid);
  if (twin && !gone.laid) twin.laid = false;
  return withLetters(draft, letters, at);
}

/**
 * Takes back the letter before the caret. With none in hand, it takes back the step that led here.
 * @param {Draft} draft
 * @returns {Draft}
 */
export function erase(draft) {
  const letters = lettersInHand(draft);
  const onlyLightning = draft.hand === "rest" && letters.every(({ letter }) => letter === LIGHTNING);
  if (letters.length && !(onlyLightning && draft.turns.length)) return eraseLetter(draft, Math.max(draft.caret - 1, 0));
  if (turnInHand(draft)?.bust) return withTurnInHand(draft, { bust: undefined });
  if (turnInHand(draft)) return removeTurnInHand(draft);
  if (!draft.turns.length) return blank();
  return withHand({ ...draft, challenge: undefined, cleanUp: undefined }, draft.turns.length - 1);
}

/** @param {Draft} draft */
export function toggleLightning(draft) {
  const others = draft.rest.filter(({ letter }) => letter !== LIGHTNING);
  const wasThere = others.length < draft.rest.length;
  const rest = wasThere ? others : [...others, { letter: LIGHTNING, bonus: 0, laid: true }];
  return { ...draft, rest, caret: draft.hand === "rest" ? rest.length : draft.caret };
}

/**
 * @param {Draft} draft
 * @param {number} position on the board
 * @param {number} bonus
 */
export function setBonus(draft, position, bonus) {
  const changed = structuredClone(draft);
  laidLetters(changed)[position].bonus = bonus;
  return changed;
}

/** @param {Draft} draft Swaps the turn in hand with the one before it. */
export function moveEarlier(draft) {
  const at = Number(draft.hand);
  const turns = [...draft.turns];
  turns.splice(at - 1, 2, { ...turns[at], tied: turns[at - 1].tied }, { ...turns[at - 1], tied: turns[at].tied });
  return withHand({ ...draft, turns }, at - 1);
}

/**
 * After a change, a letter with no tile lays one, and a word that is out of play lays none.
 * @param {Game} game
 * @param {Draft} draft
 */
export function tidy(game, draft) {
  const tidied = structuredClone(draft);
  for (const letter of tidied.turns.filter(laysNothing).flatMap((turn) => turn.letters)) letter.laid = false;
  if (isDropped(game)) return tidied;
  for (const { letters } of spelledTurns(tidied)) {
    for (const each of letters) each.laid ||= countOf(letters, each.letter) > countOf(laidLetters(tidied), each.letter);
  }
  return tidied;
}

/**
 * What was typed for a penalised player is left out: it is no call, and flips nothing.
 * @param {Game} game
 * @param {Draft} draft
 * @returns {Draft}
 */
export function afterPenalties(game, draft) {
  const gone = draft.turns.findIndex(({ seat }) => isPenalised(game, seat));
  if (gone < 0) return draft;
  const untied = (/** @type {Turn} */ turn) => ({ ...turn, tied: turn.tied && draft.turns[gone].tied });
  const turns = draft.turns.map((turn, at) => (at === gone + 1 ? untied(turn) : turn));
  const shorter = { ...removeTurnInHand({ ...draft, turns, hand: gone }), late: true };
  const hand = typeof draft.hand === "number" && draft.hand > gone ? draft.hand - 1 : draft.hand;
  // The keys must not go on into somebody else's word.
  const emptyHanded = withHand(shorter, seatsMissing(game, shorter).length ? null : "rest");
  const kept = draft.hand === gone ? emptyHanded : { ...shorter, hand, caret: draft.caret };
  return afterPenalties(game, tidy(game, seatsDue(game).length ? kept : withHand(kept, "rest")));
}

/**
 * @param {Draft} draft
 * @returns {Draft}
 */
export const reopened = (draft) => ({ ...draft, challenge: undefined, cleanUp: "ivory" });

/**
 * The round on the table as a draft, for one that was not typed on this pad.
 * @param {Game} game
 */
export function draftOfRound(game) {
  const unclaimed = game.board.map(({ letter, bonus }) => ({ letter, bonus, laid: true }));
  const unlaid = (/** @type {string} */ letter) => ({ letter, bonus: 0, laid: false });
  const claim = (/** @type {string} */ letter) => {
    const at = unclaimed.findIndex((tile) => tile.letter === letter);
    return at < 0 ? unlaid(letter) : unclaimed.splice(at, 1)[0];
  };
  /** @type {Turn[]} */
  const turns = game.calls.map(({ seat, word }) => {
    if (game.seats[seat - 1].bust === "unmakeable") return { seat, letters: [...word].map(unlaid), unmakeable: true };
    return { seat, letters: [...word].map(claim) };
  });
  for (const { seat, bust } of game.seats) {
    if (bust === "pass" || bust === "timeout") turns.push({ seat, letters: [], bust });
  }
  return withHand({ ...blank(), turns, rest: unclaimed }, "rest");
}
