// From a draft to its commands, and to what each word earns so far. Every function here is pure.

/** @import { Command, Game, Tile } from "../client/game.js" */
/** @import { Draft, Turn } from "./kept.js" */

import { nameOf, openCall } from "../client/parts.js";
import { isDropped, isStopped, laidLetters, laysNothing, turnOf, wordOf } from "./draft.js";
import { pick, preview, unscored } from "./preview.js";

/** @param {{ letter: string, bonus: number }[]} tiles */
export const written = (tiles) => tiles.map(({ letter, bonus }) => `${letter}${bonus || ""}`).join("");

/**
 * @param {Game} game
 * @param {Draft} draft
 * @returns {Command[]}
 */
const drop = (game, draft) =>
  isDropped(game) ? [] : [{ name: "draws", body: { tiles: written(laidLetters(draft)) } }];

/**
 * Whoever ran out of time comes last, and the timer just before the last player.
 * @param {Game} game
 * @param {Draft} draft
 * @returns {Command[]}
 */
function calling(game, draft) {
  const taps = draft.turns.flatMap((turn) => turn.tapped ?? []);
  const first = Math.min(...taps, draft.timer ?? Number.POSITIVE_INFINITY);
  const since = (/** @type {number | undefined} */ at) => {
    const isEvidence = at !== undefined && (taps.length > 1 || draft.timer);
    return isEvidence ? Math.min(Math.round(at - first), 1e9) : undefined;
  };
  const inOrder = [...draft.turns].sort((a, b) => Number(a.bust === "timeout") - Number(b.bust === "timeout"));
  /** @type {Command[]} */
  const commands = inOrder.map((turn) => {
    const { seat, bust, early, tied } = turn;
    const tapped_ms = since(turn.tapped);
    if (bust) return { name: "busts", body: { seat, cause: bust, tapped_ms } };
    return { name: "calls", body: { seat, word: wordOf(turn), early, tied, tapped_ms } };
  });
  const timer = { name: "timers", body: { tapped_ms: since(draft.timer) } };
  if (draft.timer && !game.deadline) commands.splice(-1, 0, timer);
  return commands;
}

/**
 * @param {number} seat
 * @param {Turn} [turn]
 * @returns {Command[]}
 */
function scoring(seat, turn) {
  if (turn?.unmakeable) return [{ name: "busts", body: { seat, cause: "unmakeable" } }];
  const score = { name: "scores", body: { seat } };
  if (!turn?.refusedBy) return [score];
  const help = { name: "helps", body: { seat, word: wordOf(turn), refused_by: turn.refusedBy } };
  return turn.refusedBy.length ? [help] : [help, score];
}

/**
 * A whole draft's commands. They stop at a tie, at a challenged word, and at a word that the tiles cannot make.
 * @param {Game} game
 * @param {Draft} draft
 */
export function commandsOf(game, draft) {
  if (draft.redraw) return [...drop(game, draft), { name: "redraws", body: {} }];
  const commands = [...drop(game, draft), ...calling(game, draft)];
  if (draft.turns.some((turn) => turn.tied)) return commands;
  for (;;) {
    const open = openCall(preview(game, commands));
    const turn = open && turnOf(draft, open.seat);
    if (!open || open.seat === draft.challenge?.target) return commands;
    if (open.points === null && !(turn && laysNothing(turn))) return commands;
    commands.push(...scoring(open.seat, turn));
  }
}

/**
 * Plays the words so far on the tiles so far. `boards` has the tiles as each turn finds them.
 * @param {Game} game
 * @param {Draft} draft
 */
export function reckon(game, draft) {
  const earlier = isDropped(game) ? unscored(game).flatMap(({ seat }) => scoring(seat)) : [];
  let after = preview(game, [...drop(game, draft), ...earlier]);
  /** @type {Tile[][]} */
  const boards = [];
  for (const turn of draft.turns) {
    const { seat, bust, early, letters } = turn;
    boards.push(after.board);
    if (bust) after = preview(after, [{ name: "busts", body: { seat, cause: bust } }]);
    if (bust || early || !letters.length) continue;
    after = preview(after, [{ name: "calls", body: { seat, word: wordOf(turn) } }, ...scoring(seat, turn)]);
  }
  return { after, boards };
}

/**
 * A word takes the best tiles on the table, which may not be those that the player picked up.
 * @param {Game} game
 * @param {Draft} draft
 */
export function flipsOwed(game, draft) {
  if (isDropped(game) || isStopped(draft)) return [];
  const { after, boards } = reckon(game, draft);
  const seenOrange = laidLetters({ ...draft, rest: draft.rest.filter(({ orange }) => orange) });
  const flipped = seenOrange.map((letter) => written([letter]));
  return draft.turns.flatMap((turn, at) => {
    const call = after.calls.find(({ seat, status }) => seat === turn.seat && status === "scored");
    if (!call || turn.early) return [];
    return pick(call.word, boards[at]).flatMap((position) => {
      if (position === null || boards[at][position].side === "orange") return [];
      const tile = written([boards[at][position]]);
      if (!flipped.includes(tile)) {
        return `Flip the unused ${tile}: ${nameOf(game, turn.seat)}'s ${call.word} takes it, and scores ${call.points}.`;
      }
      flipped.splice(flipped.indexOf(tile), 1);
      return [];
    });
  });
}

/**
 * Whether the game's latest round is still this draft. It may have been corrected, or typed on another pad.
 * @param {Game} game
 * @param {Draft} draft
 */
export function isLatestRound(game, draft) {
  if (!game.board.length) return Boolean(draft.redraw);
  const typed = draft.turns.filter((turn) => !turn.early && !turn.bust).map((turn) => [turn.seat, wordOf(turn)]);
  const called = game.calls.map(({ seat, word }) => [seat, word]);
  return written(laidLetters(draft)) === written(game.board) && String(typed) === String(called);
}
