// The ways on from a round that the server would not take. None of them loses a later round.

/** @import { Game } from "../client/game.js" */

import { table, update } from "../client/table.js";
import { isBlank, reopened } from "./draft.js";
import { journal, write } from "./journal.js";
import { byRound, isDrop, shown, withAside } from "./outbox.js";
import { currentDraft, slotOf } from "./typing.js";

/** The queue by rounds. Once the scorekeeper steps in, no entry is held to what it followed before. */
const queuedRounds = () => byRound(journal.queue.map((entry) => ({ ...entry, follows: undefined })));

/** The entries of the round at which the queue has stopped, and all that follow them. */
function splitQueue() {
  const { current, later } = queuedRounds();
  const [stuck = [], ...rest] = current.length ? [current, ...later] : later;
  return { stuck, rest: rest.flat() };
}

/**
 * Brings the stuck round back to the keys. Later rounds wait, and follow when it is scored.
 * @param {Game} live
 */
export function fixRound(live) {
  const { stuck, rest } = splitQueue();
  const { draft } = stuck[0];
  const drafts = draft ? { ...journal.drafts, [slotOf(live)]: reopened(draft) } : journal.drafts;
  const after = live.round + Number(isDrop(stuck[0]));
  write({ base: live, queue: [], drafts, parked: rest.length ? { after, queue: rest } : journal.parked });
}

/**
 * A round that is refused at once goes straight back to the keys.
 * @param {string} refusal
 */
export function reopenRefusedRound(refusal) {
  if (!table.game || splitQueue().rest.length || !isBlank(currentDraft())) return false;
  fixRound(table.game);
  update({ refusal });
  return true;
}

/**
 * Changes the queue, and takes the round that is being typed along to its new number.
 * @param {Parameters<typeof write>[0]} changes
 */
function renumber(changes) {
  const draft = currentDraft();
  write({ ...changes, drafts: { ...journal.drafts, [slotOf(shown())]: undefined } });
  if (!isBlank(draft)) write({ drafts: { ...journal.drafts, [shown().round + 1]: draft } });
}

/**
 * Goes on from the server's game without the stuck round.
 * @param {Game} live
 */
export function leaveRoundOut(live) {
  const { stuck, rest } = splitQueue();
  const aside = withAside(journal.base ?? live, stuck, "You left this round out.");
  if (live.phase === "drawing") renumber({ base: live, queue: rest, aside });
  else write({ base: live, queue: [], aside, parked: rest.length ? { after: live.round, queue: rest } : null });
}

/**
 * Sends every waiting round after the server's own, once any that are missing or unfinished have been entered.
 * @param {Game} live
 */
export function sendAfterServers(live) {
  const queue = queuedRounds().later.flat();
  const after = Math.max(live.round, journal.base?.round ?? 0);
  if (live.phase === "drawing" && live.round === after) renumber({ base: live, queue });
  else write({ base: live, queue: [], parked: { after, queue } });
}

export function sendParked() {
  write({ queue: [...journal.queue, ...(journal.parked?.queue ?? [])], parked: null });
}

/** @param {Game} game */
export function resumeParked(game) {
  const between = ["drawing", "revealing"].includes(game.phase);
  if (journal.parked && between && game.round >= journal.parked.after) sendParked();
}
