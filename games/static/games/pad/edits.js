// What the scorekeeper's touches do to the journal. Every function here is pure.

/** @import { Draft, Entry, Journal, Moment } from "./kept.js" */

import { draftOfRound, isDropped, laidLetters, reopened } from "./draft.js";
import { draftIn, isDrop, shownIn, slotOf } from "./outbox.js";
import { commandsOf, flipsOwed, isLatestRound, written } from "./reckoning.js";

/** @type {(journal: Journal, entry: Entry) => Journal} */
export const enqueue = (journal, entry) => ({ ...journal, queue: [...journal.queue, entry], advice: [] });

/** @type {(journal: Journal, keeper: string) => Journal} */
export const chooseKeeper = (journal, keeper) => ({ ...journal, keeper });

/** @type {(journal: Journal, hands: Journal["hands"]) => Journal} */
export const typeHands = (journal, hands) => ({ ...journal, hands, advice: [] });

/** @type {(journal: Journal, messageRead: string) => Journal} */
export const markRead = (journal, messageRead) => ({ ...journal, messageRead });

/** @type {(journal: Journal) => Journal} */
export const clearAside = (journal) => ({ ...journal, aside: [] });

/** @type {(journal: Journal, slot: string | number, draft: Draft | undefined) => Journal} */
export const putDraft = (journal, slot, draft) => ({ ...journal, drafts: { ...journal.drafts, [slot]: draft } });

/** @type {(journal: Journal, draft: Draft) => Journal} */
export const typeDraft = (journal, draft) =>
  putDraft({ ...journal, flips: [], advice: [] }, slotOf(shownIn(journal)), draft);

/** @type {(journal: Journal, slot: string) => Journal} Makes an overtaken draft the round in play. */
export const resumeDraft = (journal, slot) =>
  putDraft(putDraft(journal, slot, undefined), slotOf(shownIn(journal)), journal.drafts[slot]);

/**
 * Moves the round on the keys into the queue.
 * @param {Journal} journal
 * @param {Moment} moment
 * @returns {Journal}
 */
export function scoreRound(journal, moment) {
  const game = shownIn(journal);
  const draft = draftIn(journal);
  const round = { commands: commandsOf(game, draft), ...moment, draft };
  const challenge = draft.challenge ? [{ commands: [{ name: "challenges", body: draft.challenge }], ...moment }] : [];
  return {
    ...putDraft(journal, slotOf(game), undefined),
    queue: [...journal.queue, round, ...challenge],
    lastTyped: isDropped(game) ? null : draft,
    boards: { ...journal.boards, [slotOf(game)]: written(laidLetters(draft)) },
    flips: flipsOwed(game, draft),
  };
}

/**
 * Takes the last entry back to the keys, unless the server may have it.
 * @param {Journal} journal
 * @returns {Journal}
 */
export function unrecord(journal) {
  const last = journal.queue.at(-1);
  if (!last || last.posting) return journal;
  const without = { ...journal, queue: journal.queue.slice(0, -1), advice: [] };
  return last.draft ? putDraft(without, slotOf(shownIn(without)), reopened(last.draft)) : without;
}

/**
 * Returns the latest round to the keys just as it was typed. If the server may have it, a rewind follows it there.
 * @param {Journal} journal
 * @param {Moment} moment
 * @returns {Journal}
 */
export function takeRoundBack(journal, moment) {
  const game = shownIn(journal);
  let { queue } = journal;
  for (let last = queue.at(-1); last && !last.posting; last = queue.at(-1)) {
    if (isDrop(last)) return unrecord({ ...journal, queue });
    queue = queue.slice(0, -1);
  }
  const typed = journal.lastTyped;
  const draft = reopened(typed && isLatestRound(game, typed) ? typed : draftOfRound(game));
  const rewind = { commands: [{ name: "rewinds", body: {} }], ...moment };
  return putDraft(enqueue({ ...journal, queue }, rewind), game.round, draft);
}
