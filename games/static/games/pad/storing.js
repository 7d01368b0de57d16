// How a journal begins, what of it is stored, and how one is taken up again. Every function here is pure.

/** @import { Game } from "../client/game.js" */
/** @import { Journal, Sent } from "./kept.js" */

import { hasEnded } from "../client/progress.js";
import { hasUnsentRounds, unsentLines } from "./outbox.js";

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

/** @type {(owner: string) => Journal} */
export const blankJournal = (owner) => ({ ...blankPages(), owner, aside: [], ahead: 0 });

/**
 * @param {Journal} journal this tab's
 * @param {Partial<Journal>} stored as another tab left it, or an earlier release, which had fewer fields
 * @param {Game | null} live
 * @returns {Journal}
 */
export function takenOver(journal, stored, live) {
  const taken = { ...journal, ...stored, owner: journal.owner };
  return taken.over === live?.id ? { ...taken, base: live, over: "" } : taken;
}

/**
 * Takes in what was carried from the server's old address. Rounds of another game are set aside.
 * @param {Journal} journal
 * @param {Journal & { base: Game }} carried
 * @param {Game} game
 * @returns {Journal}
 */
export function carriedIn(journal, carried, game) {
  const aside = [...journal.aside, ...carried.aside];
  if (carried.base.id !== game.id) {
    const why = `${carried.base.label} was over before these were carried here. Show them to the referee.`;
    return { ...journal, aside: [...aside, { why, lines: unsentLines(carried) }].filter(({ lines }) => lines.length) };
  }
  const { owner, ahead } = journal;
  const sent = [...carried.sent, ...journal.sent].sort((a, b) => a.seq - b.seq);
  return { ...carried, owner, ahead, aside, sent, keeper: carried.keeper || journal.keeper };
}

/** @param {Sent} sent */
function withoutTypedText(sent) {
  const blank = { remark: undefined, note: undefined };
  const commands = sent.entry.commands.map(({ name, body }) => ({ name, body: { ...body, ...blank } }));
  return { ...sent, entry: { ...sent.entry, commands } };
}

/**
 * As it is stored once its game is over and all is sent. The server gives the names again whenever the pad is opened.
 * @template {Partial<Journal>} Pages
 * @param {Pages} pages
 * @param {boolean} [isClosed] the link no longer opens that game
 * @returns {Pages}
 */
export function withoutNames(pages, isClosed = false) {
  const { base, keeper, sent = [] } = pages;
  if (!base || !(isClosed || hasEnded(base)) || hasUnsentRounds(pages)) return pages;
  const byId = base.seats.some(({ player }) => player === keeper) ? keeper : "";
  const blank = { base: null, advice: [], flips: [], messageRead: "" };
  return { ...pages, ...blank, over: base.id, keeper: byId, sent: sent.map(withoutTypedText) };
}
