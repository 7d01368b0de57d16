// All that the pad keeps on the phone. Each change is stored at once, so a closed page or a dead phone loses nothing.
// Only the tab that was opened or chosen last writes to it.

/** @import { Journal } from "./kept.js" */

import { newKey } from "../../kerflip/keys.js";
import { storageFor } from "../client/storage.js";
import { table, update } from "../client/table.js";
import { withoutNames } from "./forgetting.js";

/** @type {ReturnType<typeof storageFor<Journal>>} */
const stored = storageFor("kerflip.pad");
const thisTab = newKey();

/** @returns {Omit<Journal, "owner" | "aside" | "ahead">} */
export const blankPages = () => ({
  keeper: "",
  base: null,
  over: "",
  tileSet: null,
  guessed: false,
  sent: [],
  queue: [],
  parked: null,
  overruled: false,
  asked: null,
  drafts: {},
  lastTyped: null,
  boards: {},
  hands: {},
  flips: [],
  advice: [],
  messageRead: "",
});

/** @type {Journal} */
export const journal = { ...blankPages(), owner: thisTab, aside: [], ahead: 0 };

export const tab = {
  /** Another tab has taken over. */
  behind: false,
  /** The browser would not store the last change. */
  unsaved: false,
};

function checkOwner() {
  tab.behind = (stored.read().owner ?? thisTab) !== thisTab;
}

function save() {
  tab.unsaved = !stored.write(withoutNames(journal, table.idle));
}

/** @param {Partial<Journal>} changes */
export function write(changes) {
  if (!tab.unsaved) checkOwner();
  if (!tab.behind) {
    Object.assign(journal, changes);
    table.keeper = journal.keeper;
    save();
  }
  update();
}

let wasIdle = false;

/** A link that has stopped opening its game brings no more news, so nothing else would store the journal again. */
export function saveIfIdle() {
  const hasStopped = table.idle && !wasIdle;
  wasIdle = table.idle;
  if (hasStopped) write({});
}

/** Goes on in this tab, from wherever the last one left off. */
export function takeOver() {
  Object.assign(journal, stored.read(), { owner: thisTab });
  tab.behind = false;
  if (journal.over === table.game?.id) Object.assign(journal, { base: table.game, over: "" });
  save();
  write({});
}

addEventListener("storage", ({ key }) => {
  if (key !== stored.key) return;
  checkOwner();
  update(tab.behind ? { dialog: null } : {});
});
