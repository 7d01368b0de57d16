// Carries out what sync.js decides, in the sender's turns. Each entry goes with If-Match, so it never lands on a game
// that the pad has not compared with its own.

/** @import { Answer, Command, Game, LogEvent, Posting } from "../client/game.js" */
/** @import { Action, Entry, Sent } from "./kept.js" */

import { posting } from "../client/sender.js";
import { cutOff, eventsAfter, get, keep, see, table, update } from "../client/table.js";
import { isBlank } from "./draft.js";
import { apply, currentDraft, journal, moment, saveIfIdle, tab } from "./journal.js";
import { fixRound, isOnlyRound, resumeParked } from "./mending.js";
import { offlineAt, waitingRounds } from "./outbox.js";
import { isOnPaper } from "./paper.js";
import { report } from "./presence.js";
import { isBegun } from "./preview.js";
import { markAsked, markReported } from "./reports.js";
import { resendLost } from "./resending.js";
import { accepted, follow, markOffline, nextAction, prepared, refused } from "./sync.js";

/** @typedef {(sent: Posting) => Promise<Answer | null>} Post */

/** Why the queue has stopped. It is tried again whenever the game changes. */
let trouble = { version: 0, entry: /** @type {Entry | null} */ (null), refusal: "" };

/** @returns {{ refusal: string } | null} with no `refusal` if the game has moved on */
export function stoppage() {
  const stands = trouble.version === table.game?.version && trouble.entry === journal.queue[0];
  return stands ? trouble : null;
}

/**
 * @param {Game} live
 * @param {string} refusal
 */
function stop(live, refusal) {
  trouble = { version: live.version, entry: journal.queue[0], refusal };
  update();
  return false;
}

/**
 * @param {Game} live
 * @param {LogEvent[]} events
 */
export function onNews(live, events) {
  const carriedTo = table.kept.carried?.to;
  const isAnotherGame = journal.base && journal.base.id !== live.id;
  const received = moment();
  apply(follow, { live, events, moment: received, ahead: received.at - Date.now(), carriedTo });
  if (isAnotherGame && carriedTo) keep({ carried: undefined });
}

/**
 * @param {Post} post
 * @param {Posting} batch
 * @param {string} [offline_at]
 */
function postCommands(post, batch, offline_at) {
  const { commands: plain } = /** @type {{ commands: Command[] }} */ (batch.body);
  const commands = plain.map(({ name, body }) => ({ name, body: { ...body, offline_at } }));
  const goesAlone = commands[0].name === "challenges";
  return post(goesAlone ? { ...batch, name: "challenges", body: commands[0].body } : { ...batch, body: { commands } });
}

// The socket would bring the newer game too, unless it has silently died.
async function catchUp() {
  await get("").then(see, () => update({ late: true }));
  return true;
}

/**
 * @param {Post} post
 * @param {Entry} entry the first of the queue
 * @param {Posting} sent
 */
async function deliver(post, entry, sent) {
  let answer = await postCommands(post, sent, offlineAt(entry));
  // The first attempt arrived after all, and only its answer was lost. That one did not say that it was offline.
  if (answer?.ok === false && answer.code === "idempotency_key_reused") answer = await postCommands(post, sent);
  if (!answer || journal.queue[0]?.posting !== sent) return false;
  if (answer.ok) {
    see(answer.game);
    apply(accepted, answer.events[0], table.game ?? answer.game);
    return true;
  }
  apply(refused);
  if (answer.code === "stale_version") return catchUp();
  if (!table.game) return false;
  if (!isOnlyRound(journal)) return stop(table.game, answer.detail);
  apply(fixRound, table.game);
  update({ refusal: answer.detail });
  return false;
}

let announced = "";

/**
 * Tells the server that tiles are in play, at a round's first touch, or that they are not after all.
 * @param {Post} post
 * @param {Game} live
 */
async function announce(post, live) {
  const inPlay = !isBlank(currentDraft()) || isOnPaper(live);
  const withdrawn = !inPlay && announced === `${live.id} ${live.round} begun`;
  const news = `${live.id} ${live.round} ${inPlay ? "begun" : "withdrawn"}`;
  if (live.phase !== "drawing" || live.paused || news === announced || !(inPlay || withdrawn)) return false;
  if (isBegun(live) !== inPlay) {
    const answer = await post(posting(live, "beginnings", { round: live.round, withdrawn }, false));
    if (!answer) return false;
    if (answer.ok) see(answer.game);
  }
  announced = news;
  return true;
}

/**
 * Opens a case, in which the referee decides how many of the waiting rounds count.
 * @param {Post} post
 * @param {Game} live
 */
async function askReferee(post, live) {
  const rounds = waitingRounds(journal.base ?? live, journal.queue);
  apply(markAsked, { version: live.version, rounds: rounds.length });
  const answer = await post(posting(live, "reports", { rounds }, true));
  if (answer?.ok) see(answer.game);
  if (!answer || answer.ok) return true;
  apply(markAsked, null);
  return stop(live, answer.detail);
}

let wantsReferee = false;

/** Puts a stopped queue to the referee, at the sender's next turn. */
export function letRefereeDecide() {
  wantsReferee = true;
  update();
}

/** @param {Sent} sent */
async function isOnServer({ seq, hash }) {
  const { results } = await get(`events?after=${seq - 1}&limit=1`);
  return results[0]?.hash === hash;
}

let checkedConnection = 0;

/**
 * Each hash covers all before it, so the search stops at the latest event that the server still has.
 * @param {Game} live
 */
async function checkHistory(live) {
  const connection = table.connections;
  const lost = [];
  try {
    for (const sent of [...journal.sent].reverse()) {
      if (await isOnServer(sent)) break;
      lost.push(sent.hash);
    }
  } catch {
    update({ late: true });
    return false;
  }
  apply(resendLost, live, lost);
  checkedConnection = connection;
  return true;
}

/**
 * @param {Post} post
 * @param {Action} action
 * @param {Game} live
 * @returns {Promise<boolean>} whether there may be more to do at once
 */
async function perform(post, action, live) {
  switch (action.type) {
    case "wait":
      return false;
    case "stop":
      return stop(live, action.refusal);
    case "change":
      apply(() => action.journal);
      return true;
    case "prepare":
      apply(prepared, live, posting(live, "batches", { commands: action.commands }, true));
      return true;
    case "post":
      return deliver(post, action.entry, action.posting);
    case "announce":
      return announce(post, live);
    case "ask":
      return askReferee(post, live);
    case "report": {
      const answer = await post(posting(live, "reports", action.body, false));
      if (!answer) return false;
      if (answer.ok) see(answer.game);
      apply(markReported, action.entry, action.body.rounds.length);
      return true;
    }
    case "read": {
      const since = await eventsAfter(action.after).catch(() => null);
      update({ late: !since });
      if (!since || journal.base?.id !== live.id) return false;
      return perform(post, action.resume(journal, since), live);
    }
  }
}

/** @param {Post} post */
export async function work(post) {
  if (tab.behind) return false;
  if (cutOff()) apply(markOffline);
  saveIfIdle();
  report();
  apply(resumeParked);
  const live = table.game;
  if (!live || journal.base?.id !== live.id || !table.connected || tab.behind || table.kept.carried) return false;
  if (checkedConnection !== table.connections) return checkHistory(live);
  const isWanted = wantsReferee;
  wantsReferee = false;
  if (stoppage()) return isWanted && askReferee(post, live);
  return perform(post, nextAction(journal, live), live);
}
