// What the keys do to the round in hand, up to scoring it, and Undo.

/** @import { Game } from "../client/game.js" */
/** @import { Draft, Entry } from "./kept.js" */

import { holdOf } from "../client/parts.js";
import { may, offline, send, table, update } from "../client/table.js";
import { bonusOf } from "./bonuses.js";
import * as drafts from "./draft.js";
import { journal, write } from "./journal.js";
import { entryOf, isDrop, kindOf, shown } from "./outbox.js";
import { commandsOf, doubtAbout, flipsOwed, written } from "./reckoning.js";

const LONGEST_WORD = 12;

/** @param {Game} game Each round has its own draft, so one that is interrupted is there when its round comes. */
export const slotOf = (game) => (drafts.isDropped(game) ? `calls ${game.round}` : String(game.round + 1));

export const currentDraft = () => journal.drafts[slotOf(shown())] ?? drafts.blank();

/** The draft before each touch, for Undo. */
let history = { slot: "", drafts: /** @type {Draft[]} */ ([]) };

const historyHere = () => (history.slot === `${shown().id} ${slotOf(shown())}` ? history.drafts : []);

/** @param {Draft} draft */
function store(draft) {
  table.refusal = "";
  write({ drafts: { ...journal.drafts, [slotOf(shown())]: draft }, flips: [], advice: [] });
}

/** @param {Draft} draft */
export function change(draft) {
  const game = shown();
  history = { slot: `${game.id} ${slotOf(game)}`, drafts: [...historyHere(), currentDraft()] };
  store(drafts.tidy(game, draft));
}

/** @param {Draft} draft Moving about is no step to undo. */
export const look = (draft) => store(draft);

/**
 * The touch that makes a round whole also scores it, unless something looks wrong.
 * @param {Draft} draft
 */
export function changeAndScoreIfWhole(draft) {
  const game = shown();
  change(draft);
  const tidied = currentDraft();
  const wordsAreDone = tidied.hand === "rest" || drafts.turnInHand(tidied)?.bust;
  if (wordsAreDone && !tidied.reopened && drafts.isWhole(game, tidied) && !doubtAbout(game, tidied)) scoreRound();
}

export function scoreRound() {
  const game = shown();
  const draft = currentDraft();
  const round = entryOf(commandsOf(game, draft), { draft });
  const challenge = draft.challenge ? [entryOf([{ name: "challenges", body: draft.challenge }])] : [];
  history = { slot: "", drafts: [] };
  table.refusal = "";
  write({
    queue: [...journal.queue, round, ...challenge],
    drafts: { ...journal.drafts, [slotOf(game)]: undefined },
    lastTyped: drafts.isDropped(game) ? null : draft,
    flips: flipsOwed(game, draft),
  });
}

/**
 * A letter key lays a new tile, while the draw has room for one.
 * @param {string} letter
 */
export function pressLetter(letter) {
  const game = shown();
  const draft = currentDraft();
  const laid = drafts.tilesMissing(game, draft) > 0;
  if (draft.hand === null || drafts.lettersInHand(draft).length >= LONGEST_WORD) return;
  if (draft.hand === "rest" && !laid) {
    update({ refusal: `All ${game.draw_size} tiles are there. Was an orange tile keyed as a new one?` });
    return;
  }
  changeAndScoreIfWhole(drafts.insert(draft, { letter, bonus: bonusOf(letter), laid }));
}

/** @param {{ letter: string, bonus: number }} tile */
export function reuseTile({ letter, bonus }) {
  change(drafts.insert(currentDraft(), { letter, bonus, laid: false }));
}

/**
 * @param {Entry} entry
 * @param {Game} game before it
 */
function draftsWith(entry, game) {
  return entry.draft ? { ...journal.drafts, [slotOf(game)]: drafts.reopened(entry.draft) } : journal.drafts;
}

/** @param {Entry} last */
function unrecord(last) {
  write({ queue: journal.queue.slice(0, -1), advice: [] });
  write({ drafts: draftsWith(last, shown()) });
}

/** Whether the latest round can be brought back to the keys. */
export function canReopenRound() {
  const { base, queue, asked } = journal;
  const last = queue.filter((entry) => isDrop(entry) || kindOf(entry) === "rewinds").at(-1);
  if (asked || shown().phase === "finished") return false;
  if (last) return isDrop(last);
  const sentSince = queue.some((entry) => entry.posting && ["forfeits", "endings"].includes(kindOf(entry)));
  return base?.before_drop != null && !sentSince;
}

/** Takes the latest round back, and returns it to the keys just as it was typed. */
export function reopenRound() {
  const game = shown();
  for (let last = journal.queue.at(-1); last && !last.posting; last = journal.queue.at(-1)) {
    if (isDrop(last)) return unrecord(last);
    write({ queue: journal.queue.slice(0, -1) });
    if (journal.queue.at(-1) === last) return;
  }
  const typed = journal.lastTyped;
  const typedHere =
    typed && (game.board.length ? written(drafts.laidLetters(typed)) === written(game.board) : typed.redraw);
  const draft = drafts.reopened(typedHere ? typed : drafts.draftOfRound(game));
  write({
    queue: [...journal.queue, entryOf([{ name: "rewinds", body: {} }])],
    drafts: { ...journal.drafts, [game.round]: draft },
    advice: [],
  });
}

/** @returns {(() => void) | null} what Undo would do now */
export function nextUndo() {
  const game = shown();
  const draft = currentDraft();
  const last = journal.queue.at(-1);
  const typing = ["drawing", "calling", "revealing"].includes(game.phase) && !holdOf(game);
  if (typing && (historyHere().length || !drafts.isBlank(draft)))
    return () => store(historyHere().pop() ?? drafts.tidy(game, drafts.erase(draft)));
  if (last && !last.posting && !journal.asked) return () => unrecord(last);
  if (canReopenRound()) return reopenRound;
  if (!last && may("rewinds") && !offline()) return () => send("rewinds", {}, { exact: true });
  return null;
}
