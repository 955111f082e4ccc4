// The sounds are synthesised, so there are no files to fetch.
import { signal } from "@preact/signals";
import { isCard } from "../../../shared/cards/notation";
import { settings } from "../../../shared/settings";
import type { Cue, ShownTable } from "./scene";

let context: AudioContext | undefined;
let isLeftToScreen = false;

/** Whether the browser lets this page make sounds. Most do only after a gesture. */
export const isSoundAllowed = signal(false);

export function allowSound(): void {
  if (!settings.value.sound) return;
  context ??= new AudioContext();
  const note = () => {
    isSoundAllowed.value = context?.state === "running";
  };
  context.onstatechange = note;
  void context.resume().then(note);
}

for (const gesture of ["pointerup", "click", "keydown"]) addEventListener(gesture, allowSound);

/** Keeps this device quiet, since another in the room is heard, until the result is called. */
export function leaveSoundToScreen(): () => void {
  isLeftToScreen = true;
  return () => {
    isLeftToScreen = false;
  };
}

function envelope(audio: AudioContext, volume: number, start: number, length: number): GainNode {
  const gain = audio.createGain();
  gain.gain.setValueAtTime(0.0001, start);
  gain.gain.exponentialRampToValueAtTime(volume, start + length / 8);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + length);
  gain.connect(audio.destination);
  return gain;
}

function rustle(audio: AudioContext, pitch: number, length: number, delay = 0): void {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * length), audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(audio, { buffer });
  const start = audio.currentTime + delay;
  source
    .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch }))
    .connect(envelope(audio, 0.16, start, length));
  source.start(start);
}

function tune(audio: AudioContext, pitches: number[], step: number, volume = 0.07): void {
  pitches.forEach((frequency, place) => {
    const start = audio.currentTime + place * step;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    note.connect(envelope(audio, volume, start, step * 2.2));
    note.start(start);
    note.stop(start + step * 2.2);
  });
}

export function soundFor(cue: Cue, table: ShownTable): void {
  const audio = context;
  if (!settings.value.sound || isLeftToScreen || audio?.state !== "running") return;
  const kind = cue.kind === "moment" ? cue.moment.kind : cue.kind;
  if (cue.kind === "move" && isCard(cue.move)) rustle(audio, 2200, 0.07);
  else if (kind === "move") tune(audio, [196], 0.05);
  else if (kind === "collect") rustle(audio, 900, 0.22);
  else if (kind === "deal" || kind === "claim")
    for (const card of [0, 1, 2, 3]) rustle(audio, 2600, 0.05, card * 0.07);
  else if (kind === "king") tune(audio, [220, 208, 196, 147], 0.2, 0.11);
  else if (kind === "end") {
    const hasWon = table.winners.some((seat) =>
      table.seat === null ? !table.players[seat]?.bot : seat === table.seat,
    );
    tune(audio, hasWon && !table.is_duplicate ? [392, 494, 587, 784] : [392, 330], 0.14);
  }
}

/** Tells the player that other people are waiting for them. */
export function chime(): void {
  if (!settings.value.sound || context?.state !== "running") return;
  if (!isLeftToScreen) tune(context, [659, 880], 0.1);
  navigator.vibrate?.(60);
}
