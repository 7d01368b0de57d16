// Where a real round's typing goes: into the journal at each touch, and into the queue when it is scored. And Undo.

/** @import { Game } from "../client/game.js" */
/** @import { Draft, Entry, Typing } from "./kept.js" */

import { holdOf } from "../client/parts.js";
import { may, offline, send, table } from "../client/table.js";
import { bonusOf } from "./bonuses.js";
import * as drafts from "./draft.js";
import { journal, write } from "./journal.js";
import { noteExperience } from "./newcomer.js";
import { entryOf, isDrop, kindOf, shown } from "./outbox.js";
import { LIGHTNING } from "./preview.js";
import { commandsOf, flipsOwed, isLatestRound, written } from "./reckoning.js";

/** @param {Game} game Each round has its own draft, so one that is interrupted is there when its round comes. */
export const slotOf = (game) => (drafts.isDropped(game) ? `calls ${game.round}` : String(game.round + 1));

export const currentDraft = () => drafts.afterPenalties(shown(), journal.drafts[slotOf(shown())] ?? drafts.blank());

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

function scoreRound() {
  const game = shown();
  const draft = currentDraft();
  const round = entryOf(commandsOf(game, draft), { draft });
  const challenge = draft.challenge ? [entryOf([{ name: "challenges", body: draft.challenge }])] : [];
  history = { slot: "", drafts: [] };
  table.refusal = "";
  noteExperience();
  write({
    queue: [...journal.queue, round, ...challenge],
    drafts: { ...journal.drafts, [slotOf(game)]: undefined },
    lastTyped: drafts.isDropped(game) ? null : draft,
    boards: { ...journal.boards, [slotOf(game)]: written(drafts.laidLetters(draft)) },
    flips: flipsOwed(game, draft),
  });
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
    score: scoreRound,
  };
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
  const draft = drafts.reopened(typed && isLatestRound(game, typed) ? typed : drafts.draftOfRound(game));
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
