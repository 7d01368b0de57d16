// One table's or seat's line to the server: the live game, and one request at a time, sent exactly once.

/** @import { Answer, Briefing, Game, Kept, LogEvent, Posting } from "./game.js" */

import { newKey } from "../../kerflip/keys.js";
import { keepOpen } from "../../kerflip/socket.js";
import { hasEnded } from "./progress.js";
import { storageFor, token } from "./storage.js";

const PATIENCE_MS = 8000;
export const RETRY_MS = 1500;
const BRIEFING_MS = 4000;

/** @type {ReturnType<typeof storageFor<Kept>>} */
const stored = storageFor("kerflip");

export const table = {
  game: /** @type {Game | null} */ (null),
  seat: /** @type {number | null} */ (null),
  briefing: /** @type {Briefing | null} */ (null),
  /** The link works, but opens no game just now. */
  idle: false,
  /** The link has been replaced, or never worked. */
  shut: false,
  connected: true,
  /** How many times the socket has connected. */
  connections: 0,
  /** The last request got no answer, or the server could not act on it. */
  late: false,
  /** The last request did not reach the server at all. */
  unreached: false,
  /** What is wrong with a server that does answer. */
  trouble: "",
  /** What to say of play that was carried to this address. */
  arrival: "",
  /** The version at which a referee last took the game back. */
  rewound: 0,
  /** The latest version at which the decisions that stand may have changed. */
  decided: 0,
  refusal: "",
  dialog: /** @type {(() => unknown) | null} */ (null),
  keeper: "",
  kept: stored.read(),
};

const page = {
  onChange: () => {},
  /** @type {(game: Game, events: LogEvent[]) => void} */
  onNews: () => {},
  /** @type {(sent: Posting, answer: Answer) => void} */
  onAnswer: () => {},
};

/** Nothing can be sent just now, for whatever cause. */
export const offline = () => !table.connected || table.late;

/** The cause is the network, and not the server. */
export const cutOff = () => offline() && table.unreached;

/** The cause, in a few words. */
export const outage = () => (cutOff() ? "No connection" : table.trouble || "Connecting again");

/** @param {number} status */
function troubleOf(status) {
  if (status === 429) return "The server is busy";
  if (status === 503) return "The server cannot save just now";
  return status >= 500 ? "The server has a fault" : "";
}

/** @param {Partial<typeof table>} [changes] */
export function update(changes) {
  Object.assign(table, changes);
  page.onChange();
}

/** @param {Kept} changes */
export function keep(changes) {
  update({ kept: { ...table.kept, ...changes } });
  stored.write(table.kept);
}

/**
 * @param {string} path
 * @param {{ method?: string, body?: string, headers?: Record<string, string> }} [options]
 */
export async function request(path, options = {}) {
  const headers = { Authorization: `Bearer ${token}`, ...options.headers };
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`/api/v1/${path}`, { ...options, headers, signal: patience.signal });
    noteContact(false, troubleOf(response.status) || table.trouble);
    return response;
  } catch (error) {
    noteContact(true, "");
    throw error;
  }
}

/**
 * A server that cannot save may still be read, so its trouble stands until a command or a frame gets through.
 * @param {boolean} unreached
 * @param {string} trouble
 */
function noteContact(unreached, trouble) {
  if (unreached !== table.unreached || trouble !== table.trouble) update({ unreached, trouble });
}

/** @param {string} path under the live game */
export async function get(path) {
  const answer = await request(`games/${table.game?.id}/${path}`);
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.json();
}

/**
 * The rest of the live game's log, however many pages that takes.
 * @param {number} version
 * @returns {Promise<LogEvent[]>}
 */
export async function eventsAfter(version) {
  const { results, next } = await get(`events?after=${version}`);
  return next ? [...results, ...(await eventsAfter(results.at(-1).seq))] : results;
}

/**
 * @param {Game} game
 * @param {LogEvent[]} events
 */
function take(game, events) {
  table.game = game;
  page.onNews(game, events);
  update();
}

/** @param {Game} game from an answer, which the socket may have overtaken */
export function see(game) {
  if (game.id === table.game?.id && game.version >= table.game.version) take(game, []);
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {object} body
 * @param {boolean} exact refuse it if anything has happened since `game`
 * @returns {Posting}
 */
export function posting(game, name, body, exact) {
  /** @type {Record<string, string>} */
  const headers = { "Idempotency-Key": newKey(), Scorekeeper: encodeURIComponent(table.keeper) };
  if (exact) headers["If-Match"] = `"${game.version}"`;
  return { game: game.id, name, body, headers };
}

/**
 * @param {Posting} sent
 * @returns {Promise<Answer | null>} null if it may or may not have counted, and is to be sent again
 */
export async function post(sent) {
  try {
    const options = { method: "POST", headers: sent.headers, body: JSON.stringify(sent.body) };
    const response = await request(`games/${sent.game}/${sent.name}`, options);
    if (troubleOf(response.status) || response.status === 401) throw new Error(response.statusText);
    const answer = { ...(await response.json()), ok: response.ok };
    Object.assign(table, { late: false, trouble: "" });
    return answer;
  } catch {
    update({ late: true });
    return null;
  }
}

/**
 * Sends a command about the live game, unless another still waits for its answer.
 * @param {string} name
 * @param {object} [body]
 * @param {{ exact?: boolean }} [options]
 */
export function send(name, body = {}, { exact = false } = {}) {
  if (table.kept.request || !table.game) return;
  table.refusal = "";
  keep({ request: posting(table.game, name, { round: table.game.round, ...body }, exact) });
  deliver();
}

let delivering = false;

async function deliver() {
  const sent = table.kept.request;
  if (!sent || delivering) return;
  delivering = true;
  const answer = await post(sent);
  delivering = false;
  if (!answer) {
    if (!table.shut) setTimeout(deliver, RETRY_MS);
    return;
  }
  if (answer.ok) {
    table.dialog = null;
    see(answer.game);
  } else {
    const stale = answer.code === "stale_version";
    table.refusal = stale ? "The game changed just then. Look again before you repeat that." : answer.detail;
  }
  keep({ request: null });
  page.onAnswer(sent, answer);
}

// A new connection is believed even if it is behind: another laptop may have taken over from a backup.
let reconnected = false;

async function findGame() {
  const answer = await request("link");
  const link = await answer.json();
  if ([401, 403].includes(answer.status)) {
    update({ shut: true });
    return null;
  }
  if (!answer.ok) return undefined;
  if (link.game !== table.game?.id) Object.assign(table, { game: null, refusal: "", rewound: 0, decided: 0 });
  if (!link.game) table.connected = true;
  update({ seat: link.seat, briefing: link.tournament, idle: !link.game, shut: false });
  reconnected = true;
  return link.game && `/ws/v1/games/${link.game}?after=${table.game?.version ?? 0}`;
}

// Once a game is over, its socket has no more to say of the tournament.
async function askWhatIsNext() {
  if (!table.briefing || !hasEnded(table.game)) return;
  const answer = await request("link").catch(() => null);
  if (answer?.ok) update({ briefing: (await answer.json()).tournament });
}

/** @param {{ game: Game, events: LogEvent[] }} frame */
function hear({ game, events }) {
  const byStaff = events.filter((event) => ["referee", "director"].includes(event.actor.kind));
  if (table.game && byStaff[0]?.type === "game_rewound") table.rewound = game.version;
  const settled = events.some(({ type }) => ["case_settled", "game_rewound"].includes(type));
  if (settled || byStaff.some(({ seq }) => seq > 1)) table.decided = game.version;
  const behind = !reconnected && table.game && game.version < table.game.version;
  if (reconnected) table.connections += 1;
  reconnected = false;
  take(behind && table.game ? table.game : game, events);
}

/** @param {Partial<typeof page>} handlers */
export function connect(handlers) {
  Object.assign(page, handlers);
  addEventListener("hashchange", () => location.reload());
  keepOpen({
    path: findGame,
    token,
    onState: (/** @type {boolean} */ connected) => {
      // `hear` follows at once, with the game that goes with this connection.
      Object.assign(table, { connected, late: false });
      if (!connected) return update();
      Object.assign(table, { unreached: false, trouble: "" });
      deliver();
    },
    onFrame: hear,
    onRefusal: () => {},
  });
  setInterval(askWhatIsNext, BRIEFING_MS);
  deliver();
  update();
}

/**
 * Whether the server would take this kind of command now.
 * @param {string} variant
 */
export const may = (variant) => Boolean(table.game?.variants[variant]);
