// Where a real round's typing goes: into the journal at each touch, and into the queue when it is scored. And Undo.

/** @import { Game } from "../client/game.js" */
/** @import { Draft, Typing } from "./kept.js" */

import { holdOf } from "../client/parts.js";
import { send } from "../client/sender.js";
import { may, offline, table } from "../client/table.js";
import { bonusOf } from "./bonuses.js";
import * as drafts from "./draft.js";
import { scoreRound, takeRoundBack, typeDraft, unrecord } from "./edits.js";
import { apply, currentDraft, journal, moment, shown } from "./journal.js";
import { noteExperience } from "./newcomer.js";
import { isDrop, kindOf, slotOf } from "./outbox.js";
import { LIGHTNING } from "./preview.js";
import { written } from "./reckoning.js";

/** The draft before each touch, for Undo. */
let history = { slot: "", drafts: /** @type {Draft[]} */ ([]) };

const historyHere = () => (history.slot === `${shown().id} ${slotOf(shown())}` ? history.drafts : []);

/** @param {Draft} draft */
function store(draft) {
  table.refusal = "";
  apply(typeDraft, draft);
}

/** @param {Draft} draft */
export function change(draft) {
  const game = shown();
  history = { slot: `${game.id} ${slotOf(game)}`, drafts: [...historyHere(), currentDraft()] };
  store(drafts.tidy(game, draft));
}

function score() {
  history = { slot: "", drafts: [] };
  table.refusal = "";
  noteExperience();
  apply(scoreRound, moment());
}

/**
 * This game's tiles so far, the latest last. A round that was taken back is not among them.
 * @param {Game} game
 * @param {Draft} draft
 */
function tilesSeen(game, draft) {
  const earlier = Array.from({ length: game.round }, (_, at) => journal.boards[at + 1] ?? "");
  return [...earlier, written(game.board), written(drafts.laidLetters(draft))].join("");
}

/**
 * @param {Game} game
 * @returns {Typing}
 */
export function typingOf(game) {
  const draft = currentDraft();
  const inSet = journal.tileSet?.tiles ?? "";
  const seen = tilesSeen(game, draft);
  return {
    game,
    draft,
    tileOf: (letter) => ({ letter, bonus: bonusOf(letter, inSet, seen) }),
    lightning: inSet.includes(LIGHTNING) && !game.seats.some((seat) => seat.lightning) && !drafts.isDropped(game),
    guessed: journal.guessed,
    change,
    look: store,
    score,
  };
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

export const reopenRound = () => apply(takeRoundBack, moment());

/** @returns {(() => void) | null} what Undo would do now */
export function nextUndo() {
  const game = shown();
  const draft = currentDraft();
  const last = journal.queue.at(-1);
  const typing = ["drawing", "calling", "revealing"].includes(game.phase) && !holdOf(game);
  if (typing && (historyHere().length || !drafts.isBlank(draft)))
    return () => store(historyHere().pop() ?? drafts.tidy(game, drafts.erase(draft)));
  if (last && !last.posting && !journal.asked) return () => apply(unrecord);
  if (canReopenRound()) return reopenRound;
  if (!last && may("rewinds") && !offline()) return () => send("rewinds", {}, { exact: true });
  return null;
}
