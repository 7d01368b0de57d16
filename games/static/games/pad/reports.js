// What the table did with no connection, and only a referee can make good: a noted verdict, and the rounds behind it
// or behind a call of time.

/** @import { Game } from "../client/game.js" */
/** @import { Entry, Journal } from "./kept.js" */

import { isHold } from "../client/cases.js";
import { counted, holdOf } from "../client/parts.js";
import { eventsAfter, post, posting, see, update } from "../client/table.js";
import { journal, write } from "./journal.js";
import { byRound, commandsIn, isDrop, kindOf, offlineAt, waitingRounds, withAside } from "./outbox.js";
import { preview, unscored } from "./preview.js";

/** @param {Game} game Points, pauses and a call of time are outside play. */
export function playOf(game) {
  const between = game.phase === "revealing" && game.ended_by === "time";
  return JSON.stringify([
    game.round,
    between ? "drawing" : game.phase,
    game.board.map(({ letter, bonus, side }) => [letter, bonus, side]),
    game.calls.map(({ seat, word, status }) => [seat, word, status]),
    game.seats.map(({ bust, forfeited }) => [bust, forfeited]),
    game.cases.filter(isHold).map(({ kind, seats }) => [kind, seats]),
  ]);
}

/**
 * @param {Game} one
 * @param {Game} other
 */
export const samePlay = (one, other) => playOf(one) === playOf(other);

/**
 * After a ruling that went the other way, other words may be left to score.
 * @param {Entry[]} entries what follows the noted verdict
 * @param {Game} noted the game as the table played it
 * @param {Game} live
 */
function rescored(entries, noted, live) {
  const { current, later } = byRound(entries);
  const scoring = current.filter((entry) => kindOf(entry) === "scores");
  const others = current.filter((entry) => !scoring.includes(entry));
  if (others.some((entry) => !entry.totals)) return entries;
  const wasFinished = preview(noted, commandsIn(current)).phase !== "scoring";
  const commands = unscored(live).map(({ seat }) => ({ name: "scores", body: { seat } }));
  const { at, offline } = journal.queue[0];
  return [...(wasFinished && commands.length ? [{ commands, at, offline }] : []), ...others, ...later.flat()];
}

/**
 * Shows the desk the verdict that the table noted, and holds all that follows until a referee rules.
 * @param {Entry} entry
 * @param {Game} base
 * @param {Game} live
 */
export async function awaitRuling(entry, base, live) {
  const open = holdOf(live);
  const following = journal.queue.slice(1);
  const noted = preview(base, entry.commands);
  if (open && samePlay(base, live)) {
    const rounds = waitingRounds(noted, following);
    if (entry.reported === rounds.length) return false;
    const body = { case: open.id, verdict: entry.commands[0].body.choice, rounds, offline_at: offlineAt(entry) };
    const answer = await post(posting(live, "reports", body, false));
    if (!answer) return false;
    if (answer.ok) see(answer.game);
    const [first, ...rest] = journal.queue;
    if (first?.commands === entry.commands) write({ queue: [{ ...first, reported: rounds.length }, ...rest] });
  } else if (samePlay(noted, live)) {
    write({ base: live, queue: following });
  } else {
    const advice = ["The ruling differs from the verdict that you noted. The scores now follow the ruling."];
    write({ base: live, queue: rescored(following, noted, live), overruled: true, advice });
  }
  return true;
}

/**
 * Opens a case, in which the referee decides how many of the waiting rounds count.
 * @param {Game} live
 * @returns {Promise<string>} the server's refusal, if it gave one
 */
export async function askReferee(live) {
  const rounds = waitingRounds(journal.base ?? live, journal.queue);
  write({ asked: { version: live.version, rounds: rounds.length } });
  const answer = await post(posting(live, "reports", { rounds }, true));
  if (answer?.ok) see(answer.game);
  if (!answer || answer.ok) return "";
  write({ asked: null });
  return answer.detail;
}

/**
 * Sends on the rounds that the referee has allowed, and sets aside the others.
 * @param {NonNullable<Journal["asked"]>} asked
 * @param {Game} base
 * @param {Game} live
 */
export async function hearReferee(asked, base, live) {
  if (live.cases.some(({ kind }) => kind === "backlog")) return false;
  const since = await eventsAfter(asked.version).catch(() => null);
  update({ late: !since });
  if (!since) return false;
  const events = since.filter((event) => event.seq <= live.version);
  const ruling = events.find(({ type, data }) => type === "case_settled" && data.kind === "backlog");
  if (!ruling) {
    write({ asked: null });
    return true;
  }
  const allowed = Number(ruling.data.choice);
  const { later } = byRound(journal.queue);
  const kept =
    allowed < asked.rounds ? later.slice(0, allowed).flat() : journal.queue.slice(journal.queue.findIndex(isDrop));
  const refused = allowed < asked.rounds ? later.slice(allowed).flat() : [];
  const aside = withAside(preview(base, commandsIn(kept)), refused, "The referee ruled that these do not count.");
  const advice = [`The referee counts ${allowed} of the ${counted(asked.rounds, "waiting round")}.`];
  write({ base: live, queue: later.length ? kept : [], asked: null, overruled: false, aside, advice });
  return true;
}
