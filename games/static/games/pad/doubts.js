// Why a round does not add up. The pad scores none that has a doubt. Every function here is pure.

/** @import { Game } from "../client/game.js" */
/** @import { Draft, Turn } from "./kept.js" */

import { counted, nameOf } from "../client/parts.js";
import { strayOrange } from "./counting.js";
import * as drafts from "./draft.js";
import { pick } from "./preview.js";

const SHORTEST_WORD = 3;

/**
 * @param {Game} game
 * @param {Turn} turn
 */
const whose = (game, turn) => `${nameOf(game, turn.seat)}'s ${drafts.wordOf(turn) || "early word"}`;

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {Turn} turn
 */
function doubtAboutCall(game, draft, turn) {
  const word = drafts.wordOf(turn);
  if (turn.bust || (!word && !turn.early)) return "";
  if (word.length < SHORTEST_WORD) return `${whose(game, turn)} is too short. A word has at least 3 letters.`;
  if (turn.early) return "";
  const same = draft.turns.slice(0, draft.turns.indexOf(turn)).filter((other) => drafts.wordOf(other) === word);
  if (same.some(({ seat }) => seat === turn.seat))
    return `${whose(game, turn)} was called early. It must be another word.`;
  const sent = drafts.isDropped(game) ? game.calls.filter((call) => call.word === word) : [];
  const [first] = [...sent, ...same.filter(({ early }) => !early)];
  if (first && !turn.tied) {
    return `${nameOf(game, first.seat)} has called ${word} already. ${nameOf(game, turn.seat)} needs another word.`;
  }
  const lacking = word[pick(word, drafts.knownTiles(game, draft)).indexOf(null)];
  if (!lacking && turn.unmakeable) return `The tiles can make ${whose(game, turn)} after all.`;
  return lacking && !drafts.laysNothing(turn) ? lacks(game, turn, lacking) : "";
}

/**
 * @param {Game} game
 * @param {Turn} turn
 * @param {string} letter
 */
function lacks(game, turn, letter) {
  const tiles = drafts.countOf(turn.letters, letter) > 1 ? `too few of ${letter}` : `no ${letter}`;
  return `The table has ${tiles} for ${whose(game, turn)}. Fix the word, or tap ⋯ if it really was called.`;
}

/**
 * Only the table knows which tile is not there, so the pad asks before it blames a word.
 * @param {Game} game
 * @param {Draft} draft
 */
function doubtAboutCount(game, draft) {
  const extra = -drafts.tilesMissing(game, draft);
  if (extra <= 0) return "";
  const tooMany = `That is ${counted(extra, "tile")} too many: ${game.draw_size} were drawn.`;
  if (draft.hand === "rest") return `${tooMany} Which one is not on the table? Tap it below.`;
  const { letter = "", count = 1 } = draft.absent ?? {};
  const needy = drafts.spelledTurns(draft).find((turn) => drafts.countOf(turn.letters, letter) >= count);
  return needy ? lacks(game, needy, letter) : `${tooMany} Look for a slip in the words, or find it at clean-up.`;
}

/** @param {Draft} draft */
function doubtAboutOrange(draft) {
  const letter = strayOrange(draft)?.letter;
  if (!letter) return "";
  const used = drafts.spelledTurns(draft).some((turn) => drafts.countOf(turn.letters, letter));
  return `No word here flips ${used ? "one more" : "the"} ${letter}. Is it missing from a word? Tap that player to fix it.`;
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @returns {string} empty if there is none
 */
export function doubtAbout(game, draft) {
  const aboutCalls = draft.turns.map((turn) => doubtAboutCall(game, draft, turn));
  return aboutCalls.find(Boolean) || doubtAboutOrange(draft) || doubtAboutCount(game, draft);
}
