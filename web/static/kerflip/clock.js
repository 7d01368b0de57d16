// The server's time, and <time data-count="down|up"> elements that follow it. A device's own clock may be wrong.

let ahead = Date.parse(document.body.dataset.now) - Date.now() || 0;

export const now = () => Date.now() + ahead;
export const setServerTime = (stamp) => { ahead = Date.parse(stamp) - Date.now(); };

export function minutes(seconds) {
  const two = (n) => String(n % 60).padStart(2, "0");
  const whole = Math.floor(seconds / 60);
  return whole < 100 ? `${whole}:${two(seconds)}` : `${Math.floor(whole / 60)}:${two(whole)}:${two(seconds)}`;
}

export function tick() {
  for (const time of document.querySelectorAll("time[data-count]")) {
    const left = (Date.parse(time.dateTime) - now()) / 1000;
    const text = minutes(Math.max(0, time.dataset.count === "down" ? Math.ceil(left) : Math.floor(-left)));
    time.toggleAttribute("data-run-out", time.dataset.count === "down" && left <= 0);
    if (time.textContent !== text) time.textContent = text;
  }
}

tick();
setInterval(tick, 250);
