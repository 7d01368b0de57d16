// An optional sound when a new case joins the queue. A [data-sound] button turns it on and off.

const STORAGE_KEY = "kerflip.sound";

const openCases = () => (document.getElementById("navigation")?.dataset.cases ?? "").split(" ").filter(Boolean);
const isWanted = () => localStorage.getItem(STORAGE_KEY) === "on";

let knownCases = openCases();
/** @type {AudioContext | undefined} */
let audio;

/** Safari lets sound start only during a tap or a key, and stops it again whenever the page is hidden. */
function wakeAudio() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
  return audio;
}

function chime() {
  const context = wakeAudio();
  [660, 880].forEach((frequency, step) => {
    const start = context.currentTime + step * 0.15;
    const tone = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

function showChoice() {
  document.querySelector("[data-sound]")?.setAttribute("aria-pressed", String(isWanted()));
}

document.addEventListener("refreshed", () => {
  if (isWanted() && openCases().some((key) => !knownCases.includes(key))) chime();
  knownCases = openCases();
  showChoice();
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-sound]"))) return;
  localStorage.setItem(STORAGE_KEY, isWanted() ? "off" : "on");
  showChoice();
  if (isWanted()) chime();
});

for (const gesture of ["pointerup", "click", "keydown"]) {
  document.addEventListener(gesture, () => isWanted() && wakeAudio());
}

showChoice();
