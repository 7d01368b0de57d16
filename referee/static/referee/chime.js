// An optional sound when a new case joins the queue. A [data-sound] button turns it on and off.

const cases = () => document.getElementById("navigation").dataset.cases.split(" ").filter(Boolean);
const wanted = () => localStorage.getItem("kerflip.sound") === "on";
let known = cases(), audio;

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  [660, 880].forEach((frequency, step) => {
    const start = audio.currentTime + step * 0.15;
    const tone = new OscillatorNode(audio, { frequency }), volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

function showChoice() {
  document.querySelector("[data-sound]")?.setAttribute("aria-pressed", wanted());
}

document.addEventListener("refreshed", () => {
  if (wanted() && cases().some((key) => !known.includes(key))) chime();
  known = cases();
  showChoice();
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-sound]")) return;
  localStorage.setItem("kerflip.sound", wanted() ? "off" : "on");
  showChoice();
  if (wanted()) chime();
});

showChoice();
