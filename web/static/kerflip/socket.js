// A WebSocket that connects again by itself, and notices a connection that has silently died.

import { setServerTime } from "./clock.js";

const SILENCE_MS = 30_000; // the server sends a frame at least every 20 seconds

// `path` is asked for on every attempt, and may be async. Returns a function that reconnects at once.
export function keepOpen({ path, token, onFrame, onState, onRefusal }) {
  let socket, timer, failures = 0, attempt = 0;

  function drop() {
    clearTimeout(timer);
    attempt += 1;
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
  }

  function lost(quietly) {
    drop();
    if (quietly !== true) onState(false);
    timer = setTimeout(connect, Math.min(200 * 2 ** failures++, 3000));
  }

  async function connect() {
    drop();
    const mine = attempt;
    timer = setTimeout(lost, 8000);
    const where = await Promise.resolve(path()).catch(() => undefined);
    if (mine !== attempt) return;
    if (!where) return lost(where === null); // null: the server answered, but has nothing to watch yet
    socket = new WebSocket(location.origin.replace("http", "ws") + where);
    socket.onopen = () => socket.send(JSON.stringify({ token }));
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.status) {
        onRefusal(frame);
        return lost(true);
      }
      failures = 0;
      clearTimeout(timer);
      timer = setTimeout(lost, SILENCE_MS);
      setServerTime(frame.now);
      onState(true);
      onFrame(frame);
    };
  }

  addEventListener("offline", lost);
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
  return connect;
}
