// Short sounds, synthesised on the spot.

/** @type {Record<string, number[]>} The notes of each, in hertz. */
const TUNES = {
  select: [520],
  draw: [300],
  undo: [390, 290],
  pair: [587, 880],
  refusal: [150, 130],
  row: [587, 740, 880, 1175],
  win: [587, 622, 740, 784, 880, 1175, 1480],
  count: [440],
  go: [880],
};
const NOTE_SECONDS = 0.07;

/** @type {AudioContext | undefined} */
let context;

/** @param {string} name */
export function playSound(name) {
  context ??= new AudioContext();
  const audio = context;
  audio.resume();
  TUNES[name].forEach((frequency, index) => {
    const at = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 2.5 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 3 * NOTE_SECONDS);
  });
}
