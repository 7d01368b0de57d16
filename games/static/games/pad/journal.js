// The one owner of all that the pad keeps on the phone. A change is a pure step, from one journal to the next, and is
// stored at once and whole, so a closed page or a dead phone loses nothing. Only the tab that was opened or chosen
// last may make one.

/** @import { Command } from "../client/game.js" */
/** @import { Entry, Journal } from "./kept.js" */

import { now } from "../../kerflip/clock.js";
import { newKey } from "../../kerflip/keys.js";
import { storageFor } from "../client/storage.js";
import { cutOff, table, update } from "../client/table.js";
import { enqueue } from "./edits.js";
import { draftIn, shownIn } from "./outbox.js";
import { blankJournal, takenOver, withoutNames } from "./storing.js";

/** @type {ReturnType<typeof storageFor<Journal>>} */
const stored = storageFor("kerflip.pad");
const thisTab = newKey();

/** Other modules can only read it. */
export let journal = blankJournal(thisTab);

export const tab = {
  /** Another tab has taken over. */
  behind: false,
  /** The browser would not store the last change. */
  unsaved: false,
};

function checkOwner() {
  tab.behind = (stored.read().owner ?? thisTab) !== thisTab;
}

/** @param {Journal} next */
function save(next) {
  journal = next;
  table.keeper = journal.keeper;
  tab.unsaved = !stored.write(withoutNames(journal, table.idle));
}

/** @param {Journal} next */
function commit(next) {
  if (!tab.unsaved) checkOwner();
  if (!tab.behind) save(next);
  update();
}

/**
 * @template {unknown[]} Args
 * @param {(journal: Journal, ...args: Args) => Journal} step
 * @param {Args} args
 */
export function apply(step, ...args) {
  const next = step(journal, ...args);
  if (next !== journal) commit(next);
}

let wasIdle = false;

/** A link that has stopped opening its game brings no more news, so nothing else would store the journal again. */
export function saveIfIdle() {
  const hasStopped = table.idle && !wasIdle;
  wasIdle = table.idle;
  if (hasStopped) commit(journal);
}

/** Goes on in this tab, from wherever the last one left off. */
export function takeOver() {
  tab.behind = false;
  save(takenOver(journal, stored.read(), table.game));
  update();
}

addEventListener("storage", ({ key }) => {
  if (key !== stored.key) return;
  checkOwner();
  update(tab.behind ? { dialog: null } : {});
});

export const shown = () => shownIn(journal);
export const currentDraft = () => draftIn(journal);

/** When an entry is made, and whether there is a connection. */
export const moment = () => ({ at: now(), offline: cutOff() });

/**
 * @param {Command[]} commands
 * @param {Partial<Entry>} [more]
 */
export const recordAll = (commands, more) => apply(enqueue, { commands, ...moment(), ...more });

/**
 * @param {string} name
 * @param {Command["body"]} [body]
 */
export const record = (name, body = {}) => recordAll([{ name, body }]);
