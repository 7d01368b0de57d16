// One table's or seat's line to the server: the live game, and one request at a time, sent exactly once.

import { newKey } from "../../kerflip/keys.js";
import { keepOpen } from "../../kerflip/socket.js";

const token = location.hash.slice(1);
addEventListener("hashchange", () => location.reload());

// Survives the page being closed. It is kept by link, not by token, so it also survives a replaced token.
const shelf = `kerflip.${token.slice(0, 25)}`;
const read = () => { try { return JSON.parse(localStorage.getItem(shelf)) ?? {}; } catch { return {}; } };

// `kept.request` is the one whose answer has not come. `shut` is why the link opens nothing.
export const table = { game: null, seat: null, idle: false, shut: "", connected: true, refusal: null, kept: read() };
let onChange = () => {}, onAnswer = () => {};

export function update(changes) {
  Object.assign(table, changes);
  onChange();
}

export function keep(changes) {
  update({ kept: { ...table.kept, ...changes } });
  try { localStorage.setItem(shelf, JSON.stringify(table.kept)); } catch { /* a full or barred store: go on in memory */ }
}

function request(path, { headers, ...options } = {}) {
  const all = { Authorization: `Bearer ${token}`, ...headers };
  return fetch(`/api/v1/${path}`, { ...options, headers: all, signal: AbortSignal.timeout(8000) });
}

export const get = async (path) => (await request(`games/${table.game.id}/${path}`)).json();

// A new connection is believed even if it is behind: another laptop may have taken over from a backup.
let reconnected = false;

function see(game, trusted = false) {
  if (trusted || game.id !== table.game?.id || game.version >= table.game.version) update({ game });
}

// `exact` refuses the command if anything has happened since the game that is on the screen.
export function send(name, body = {}, { exact = false, ...notes } = {}) {
  if (table.kept.request) return;
  const { id, round, version } = table.game;
  const headers = { "Idempotency-Key": newKey(), Scorekeeper: encodeURIComponent(table.kept.keeper ?? "") };
  if (exact) headers["If-Match"] = `"${version}"`;
  table.refusal = null;
  keep({ request: { game: id, name, body: { round, ...body }, headers, ...notes } });
  deliver();
}

let delivering = false;

async function deliver() {
  const sent = table.kept.request;
  if (!sent || delivering) return;
  delivering = true;
  const options = { method: "POST", headers: sent.headers, body: JSON.stringify(sent.body) };
  const answer = await request(`games/${sent.game}/${sent.name}`, options)
    .then(async (each) => (each.status >= 500 || [401, 429].includes(each.status) ? null : { ok: each.ok, ...await each.json() }))
    .catch(() => null);
  delivering = false;
  if (!answer) {
    update({ late: true });
    return table.shut || setTimeout(deliver, 1500);
  }
  if (answer.code === "stale_version") answer.detail = "The game changed just then. Look again before you repeat that.";
  if (answer.ok && answer.game.id === (table.game ?? answer.game).id) see(answer.game);
  Object.assign(table, { late: false, refusal: answer.ok ? table.refusal : answer.detail });
  keep({ request: null });
  onAnswer(sent, answer);
}

async function findGame() {
  const answer = await request("link");
  const link = await answer.json();
  if ([401, 403].includes(answer.status)) {
    update({ shut: "This link does not work, or has been replaced. Ask the referee to show you the new code." });
    return null;
  }
  if (!answer.ok) return undefined;
  if (link.game !== table.game?.id) update({ game: null, refusal: null, rewound: null });
  update({ seat: link.seat, idle: !link.game, shut: "", ...(link.game ? {} : { connected: true }) });
  reconnected = true;
  return link.game && `/ws/v1/games/${link.game}?after=${table.game?.version ?? 0}`;
}

function hear({ game, events }) {
  const rewound = table.game && events.some((each) => each.type === "game_rewound" && ["referee", "director"].includes(each.actor.kind));
  if (rewound) table.rewound = game.version;
  see(game, reconnected);
  reconnected = false;
}

export function connect(handlers) {
  ({ onChange, onAnswer = onAnswer } = handlers);
  keepOpen({
    path: findGame,
    token,
    onState: (connected) => { update({ connected }); if (connected) deliver(); },
    onFrame: hear,
    onRefusal: () => {},
  });
  deliver();
  onChange();
}

export const nameOf = (seat) => table.game.seats[seat - 1].name;
export const may = (variant, seat) => {
  const seats = table.game.variants[variant];
  return Boolean(seats) && (seat === undefined || seats.includes(seat));
};
