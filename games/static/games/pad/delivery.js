// Sends the queue, in order and exactly once. Each entry goes with an Idempotency-Key, so a repeat counts once, and
// with If-Match, so it never lands on a game that the pad has not compared with its own.

/** @import { Command, Game, LogEvent, Posting } from "../client/game.js" */
/** @import { Entry } from "./kept.js" */

import { now } from "../../kerflip/clock.js";
import { holdOf } from "../client/parts.js";
import { cutOff, eventsAfter, get, keep, post, posting, RETRY_MS, see, table, update } from "../client/table.js";
import { isBlank } from "./draft.js";
import { blankPages, journal, saveIfIdle, tab, write } from "./journal.js";
import { reopenRefusedRound, resumeParked } from "./mending.js";
import { commandsIn, isDrop, isTotals, kindOf, offlineAt, shown, unsentLines, withAside } from "./outbox.js";
import { isOnPaper } from "./paper.js";
import { report } from "./presence.js";
import { isBegun, preview, totalOf } from "./preview.js";
import { askReferee, awaitRuling, hearReferee, playOf, samePlay } from "./reports.js";
import { rememberRulings, resendWhatIsLost, withSent } from "./resending.js";
import { currentDraft } from "./typing.js";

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
 * Keeps the journal on the live game. With entries waiting, that is for `step` to do.
 * @param {Game} live
 * @param {LogEvent[]} events
 */
export function follow(live, events) {
  const { base, aside } = journal;
  if (!base && journal.over && journal.over !== live.id) write(blankPages());
  if (base && base.id !== live.id) {
    const { carried } = table.kept;
    const fate = carried ? `They were carried to ${carried.to}.` : "Show them to the referee.";
    const why = `${base.label} was over before these rounds were sent from here. ${fate}`;
    const lines = unsentLines({ ...journal, base });
    write({ ...blankPages(), aside: lines.length ? [...aside, { why, lines }] : aside });
    if (carried) keep({ carried: undefined });
  }
  write({
    base: journal.queue.length ? journal.base : live,
    over: "",
    tileSet: events[0]?.data.tile_set ?? journal.tileSet,
    ahead: now() - Date.now(),
  });
  rememberRulings(events);
}

/**
 * Fills in what only the server's game can give: a case's number, and where a round began.
 * @param {Entry} entry
 * @param {Game} live
 */
function postingOf(entry, live) {
  const commands = entry.commands.map(({ name, body }) => {
    if (name === "settlements") return { name, body: { ...body, case: holdOf(live)?.id } };
    return { name, body: name === "rewinds" ? { to: live.before_drop } : body };
  });
  return posting(live, "batches", { commands }, true);
}

/**
 * @param {Posting} batch
 * @param {string} [offline_at]
 */
function postCommands(batch, offline_at) {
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
 * @param {Entry} entry the first of the queue
 * @param {Posting} sent
 * @param {Game} base
 */
async function deliver(entry, sent, base) {
  let answer = await postCommands(sent, offlineAt(entry));
  // The first attempt arrived after all, and only its answer was lost. That one did not say that it was offline.
  if (answer?.ok === false && answer.code === "idempotency_key_reused") answer = await postCommands(sent);
  const [first, ...later] = journal.queue;
  if (!answer || first?.posting !== entry.posting) return false;
  if (answer.ok) {
    see(answer.game);
    const follows = playOf(base);
    write({
      sent: withSent({ ...entry, follows }, answer.events[0]),
      queue: later,
      base: later.length ? preview(base, entry.commands) : (table.game ?? answer.game),
    });
    return true;
  }
  write({ queue: [{ ...first, posting: undefined }, ...later] });
  if (answer.code === "stale_version") return catchUp();
  if (!table.game || reopenRefusedRound(answer.detail)) return false;
  return stop(table.game, answer.detail);
}

/**
 * A confirmation stands only for the totals that the table agreed to.
 * @param {Entry} entry
 * @param {Game} live
 */
function stillAgreed(entry, live) {
  const { seats } = preview(live, entry.commands);
  const cardsFit = seats.every((seat) => seat.forfeited || seat.cards === (seat.values?.length ?? 0));
  return live.phase === "revealing" && cardsFit && String(seats.map(totalOf)) === String(entry.totals);
}

let announced = "";

/**
 * Tells the server that tiles are in play, at a round's first touch, or that they are not after all.
 * @param {Game} live
 */
async function announce(live) {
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
 * Whether these rounds are for the referee to allow. Tiles that were in play at a call of time are not.
 * @param {Entry} entry
 * @param {Game} live
 */
function needsReferee(entry, live) {
  const pastTime = live.ended_by === "time" && (entry.offline || !live.variants.draws);
  const betweenRounds = ["drawing", "revealing"].includes(live.phase);
  return isDrop(entry) && betweenRounds && (journal.overruled || pastTime);
}

/**
 * A correction or a reversal of the latest round changes how it reads, but the next round still follows it.
 * @param {Entry} next
 * @param {Game} base
 * @param {Game} live
 */
async function goOnIfOnlyRestated(next, base, live) {
  if (!isDrop(next) || live.round !== base.round || live.phase !== base.phase) return stop(live, "");
  const since = await eventsAfter(base.version).catch(() => null);
  update({ late: !since });
  if (!since) return false;
  const types = since.map(({ type }) => type);
  if (!types.includes("play_restated") || types.includes("game_rewound")) return stop(live, "");
  write({ base: live });
  return true;
}

/**
 * @param {Entry} next
 * @param {Game} base
 * @param {Game} live
 */
function sendNext(next, base, live) {
  const later = journal.queue.slice(1);
  if (next.totals && !stillAgreed(next, live)) {
    const changed = live.phase === "finished" ? [] : ["The server's totals differ. Look again, and then confirm."];
    write({ queue: later, base: live, advice: changed });
    return true;
  }
  if (!samePlay(base, live)) {
    const alreadyThere = samePlay(preview(base, commandsIn([next])), live);
    if (!alreadyThere) return goOnIfOnlyRestated(next, base, live);
    write({ queue: later, base: live });
    return true;
  }
  if (next.follows && next.follows !== playOf(live)) return stop(live, "");
  if (needsReferee(next, live)) return askReferee(live).then((refusal) => !refusal || stop(live, refusal));
  if (kindOf(next) === "rewinds" && live.before_drop === null) return stop(live, "Only a referee can undo that now.");
  write({ base: live, queue: [{ ...next, posting: postingOf(next, live) }, ...later] });
  return true;
}

/**
 * Totals follow from no round, so only the server's word on whether it still takes them matters.
 * @param {Entry} next
 * @param {Game} base
 * @param {Game} live
 */
function sendTotals(next, base, live) {
  const later = journal.queue.slice(1);
  if (live.variants.totals) {
    write({ base: live, queue: [{ ...next, posting: postingOf(next, live) }, ...later] });
    return true;
  }
  const cause = live.phase === "finished" ? "The game had a result already" : "The game no longer takes totals";
  const advice = [`${cause}, so yours were not sent.`];
  write({ base: live, queue: later, advice, aside: withAside(base, [next], `${cause}. Show these to the referee.`) });
  return true;
}

let checkedConnection = 0;

/** @param {Game} live */
async function checkHistory(live) {
  const connection = table.connections;
  const answered = await resendWhatIsLost(live);
  if (answered) checkedConnection = connection;
  return answered;
}

/** @returns {Promise<boolean> | boolean} whether there may be more to do at once */
function step() {
  const { base, queue } = journal;
  const live = table.game;
  const next = queue.at(0);
  if (!live || !base || base.id !== live.id || !table.connected || tab.behind || table.kept.carried) return false;
  if (checkedConnection !== table.connections) return checkHistory(live);
  if (stoppage()) return false;
  if (next?.posting) return deliver(next, next.posting, base);
  if (!next) {
    if (journal.overruled || journal.asked || base !== live) write({ base: live, overruled: false, asked: null });
    return announce(live);
  }
  if (live.phase === "void") {
    write({ queue: [], base: live, aside: withAside(base, queue, "The game was closed without these rounds.") });
    return false;
  }
  if (live.paused) return false;
  if (journal.asked) return hearReferee(journal.asked, base, live);
  if (kindOf(next) === "rulings") return awaitRuling(next, base, live);
  return isTotals(next) ? sendTotals(next, base, live) : sendNext(next, base, live);
}

let running = false;
let wanted = false;

/** Called after every change. It starts once the screen is painted, so that a key never waits for it. */
export function keepSending() {
  wanted = true;
  if (running) return;
  running = true;
  setTimeout(run);
}

async function run() {
  try {
    while (wanted) {
      wanted = false;
      markOffline();
      saveIfIdle();
      report();
      if (journal.base) resumeParked(shown());
      const more = await step();
      if (table.late) await new Promise((resume) => setTimeout(resume, RETRY_MS));
      wanted ||= more;
    }
  } finally {
    running = false;
  }
}

// The pad may learn only later that an entry had no connection.
function markOffline() {
  if (!cutOff() || tab.behind || journal.queue.every((entry) => entry.offline)) return;
  write({ queue: journal.queue.map((entry) => ({ ...entry, offline: true })) });
}
