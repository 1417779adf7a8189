// Play a weighted sum of the two microphones, from the page's own players.

import { button, element } from "../dom.js";
import { t } from "../words.js";
import { standardize } from "./cocktail-party-maths.js";

const LOUDNESS = 1 / 20; // the standard deviation that save_sound gives the players' files
const GLIDE = 0.02; // seconds: a sudden change of gain would click

/**
 * Both recordings in one buffer, which keeps them in step.
 * @param {AudioContext} context
 */
async function loadMicrophones(context) {
  const sounds = await Promise.all(
    [1, 2].map(async (number) => {
      const player = document.querySelector(`audio[src*="microphone_${number}"]`);
      const response = await fetch(/** @type {HTMLAudioElement} */ (player).src);
      return context.decodeAudioData(await response.arrayBuffer());
    }),
  );
  const both = context.createBuffer(2, sounds[0].length, context.sampleRate);
  for (const [i, sound] of sounds.entries()) {
    both.getChannelData(i).set(standardize(sound.getChannelData(0)));
  }
  return both;
}

/**
 * A button that starts and stops the sound.
 * @param {Element} parent
 * @param {number} sampleRate of the recordings
 * @param {AbortSignal} signal stops the sound for good
 * @returns {(weights: number[]) => void} sets each microphone's weight, playing or not
 */
export function listener(parent, sampleRate, signal) {
  /** @type {AudioContext | undefined} */
  let playing;
  /** @type {AudioBuffer | undefined} */
  let buffer;
  /** @type {GainNode[]} */
  let gains = [];
  let levels = [0, 0];
  const control = button(parent, t("Listen"), () => (playing ? stop() : start()));
  control.style.width = "5rem";
  const notice = parent.appendChild(element("span", { role: "alert" }));

  function stop() {
    playing?.close();
    playing = undefined;
    gains = [];
    control.textContent = t("Listen");
  }

  async function start() {
    for (const player of document.querySelectorAll("audio")) player.pause();
    notice.textContent = "";
    control.textContent = t("Stop");
    let context;
    try {
      context = playing = new AudioContext({ sampleRate });
      buffer ??= await loadMicrophones(context);
      if (context === playing) connect(context); // unless it was stopped meanwhile
    } catch {
      if (context !== playing) return;
      stop();
      notice.textContent = t("The sound could not be played. The plots still work.");
    }
  }

  /** @param {AudioContext} context */
  function connect(context) {
    const source = new AudioBufferSourceNode(context, { buffer, loop: true });
    const channels = source.connect(context.createChannelSplitter(2));
    gains = levels.map((gain) => new GainNode(context, { gain }));
    for (const [i, gain] of gains.entries()) channels.connect(gain, i).connect(context.destination);
    source.start();
  }

  document.addEventListener("play", stop, { capture: true, signal }); // a player has started
  document.addEventListener("visibilitychange", stop, { signal });
  signal.addEventListener("abort", stop);
  return (weights) => {
    levels = weights.map((weight) => LOUDNESS * weight);
    for (const [i, { gain, context }] of gains.entries()) {
      gain.setTargetAtTime(levels[i], context.currentTime, GLIDE);
    }
  };
}
