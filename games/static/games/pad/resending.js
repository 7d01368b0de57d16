// A server that is restored from a backup has lost what came after. The pad still has its own part, and sends it again.

/** @import { Game, LogEvent } from "../client/game.js" */
/** @import { Entry, Sent } from "./kept.js" */

import { isRuling } from "../client/cases.js";
import { counted } from "../client/parts.js";
import { get, update } from "../client/table.js";
import { journal, write } from "./journal.js";
import { entryOf, isDrop } from "./outbox.js";

/**
 * @param {Entry} entry
 * @param {LogEvent} event one that the entry wrote
 */
export function withSent({ commands, at, offline, totals, follows }, { seq, hash }) {
  const others = journal.sent.filter((each) => each.seq !== seq);
  return [...others, { entry: { commands, at, offline, totals, follows }, seq, hash }].sort((a, b) => a.seq - b.seq);
}

/**
 * A ruling that is lost goes back to the desk as a verdict that the table noted.
 * @param {LogEvent[]} events
 */
export function rememberRulings(events) {
  for (const event of events) {
    const { by, choice } = event.data;
    const ruled = isRuling(event) && by === "referee";
    const sentHere = journal.sent.some(({ seq }) => seq < event.seq);
    if (ruled && sentHere) write({ sent: withSent(entryOf([{ name: "rulings", body: { choice } }]), event) });
  }
}

/** @param {Sent} sent */
async function isOnServer({ seq, hash }) {
  const { results } = await get(`events?after=${seq - 1}&limit=1`);
  return results[0]?.hash === hash;
}

/**
 * Each hash covers all before it, so the search stops at the first event that the server still has.
 * @param {Game} live
 * @returns {Promise<boolean>} false if the server did not answer
 */
export async function resendWhatIsLost(live) {
  const { sent } = journal;
  let kept = sent.length;
  try {
    while (kept && !(await isOnServer(sent[kept - 1]))) kept -= 1;
  } catch {
    update({ late: true });
    return false;
  }
  const lost = sent.slice(kept).map(({ entry }) => entry);
  if (!lost.length) return true;
  const waiting = journal.queue.map((entry) => ({ ...entry, posting: undefined, reported: undefined }));
  const advice = [`The server had lost ${counted(lost.filter(isDrop).length, "round")}, which this pad sends again.`];
  write({ base: live, sent: sent.slice(0, kept), queue: [...lost, ...waiting], asked: null, advice });
  return true;
}
