// A round as it is being tapped and typed. It stays on the phone until it is sent, as one batch.

import { now } from "../../kerflip/clock.js";
import { keep, send, table } from "../client/table.js";

export const dropped = () => table.game.phase === "calling";

// Each round has its own draft, so one that a rewind interrupts is still there when that round comes again.
const slot = ({ id, round } = table.game) => `${id}/${dropped() ? round : round + 1}`;

// An entry is { kind: "call" | "pass" | "timeout" | "timer", at, seat, word, early, tied }, in the order tapped.
export function draft() {
  const { tiles = "", entries = [], first = null, late = null } = table.kept.drafts?.[slot()] ?? {};
  const { variants, deadline, paused } = table.game;
  const stands = (entry) => !dropped() || paused || (entry.kind === "timer" ? !deadline : variants.calls?.includes(entry.seat));
  return { tiles, first, late, entries: entries.filter(stands) };
}

function store(key, value) {
  const game = key.split("/")[0];
  const others = Object.entries(table.kept.drafts ?? {}).filter(([each]) => each.startsWith(game));
  table.refusal = null;
  keep({ drafts: { ...Object.fromEntries(others), [key]: value } });
}

export const change = (changes) => store(slot(), { ...draft(), ...changes });
export const forget = (key) => store(key, { first: table.kept.drafts?.[key]?.first }); // later taps are timed from it

export function tap(kind, seat) {
  const { entries, first } = draft();
  const begun = entries.length || dropped() ? first : null;
  change({ entries: [...entries, { kind, seat, at: now(), word: "" }], first: begun ?? now() });
}

export const edit = (index, changes) => change({ entries: draft().entries.map((entry, at) => (at === index ? { ...entry, ...changes } : entry)) });
export const remove = (index) => change({ entries: draft().entries.filter((entry, at) => at !== index) });

// The seats that nobody has tapped yet.
export function waiting() {
  const { seats, variants } = table.game;
  const silent = !dropped() ? seats.filter((seat) => !seat.forfeited).map((seat) => seat.seat) : variants.calls ?? [];
  return silent.filter((seat) => !draft().entries.some((entry) => entry.seat === seat && !entry.early));
}

function command({ kind, seat, word, early, tied, at }) {
  const timing = { tapped_ms: Math.min(Math.max(0, Math.round(at - draft().first)), 1e9) };
  if (kind === "timer") return { name: "timers", body: timing };
  if (kind === "call") return { name: "calls", body: { seat, word, early, tied, ...timing } };
  return { name: "busts", body: { seat, cause: kind, ...timing } };
}

export function sendDraft(...more) {
  const { tiles, entries } = draft();
  const drop = dropped() ? [] : [{ name: "draws", body: { tiles } }];
  send("batches", { commands: [...drop, ...entries.map(command), ...more] }, { draft: slot() });
}
