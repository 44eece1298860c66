// The browser's half of player.py.
const VOLUME = 0.5;
const REPEATS = 3;
const GLIDE_SECONDS = 0.02; // a sudden change of gain would click

function decode(context, bytes, count, rate) {
  const length = bytes.byteLength / 2 / count;
  return Array.from({ length: count }, (_, sound) => {
    const buffer = context.createBuffer(1, length, rate);
    const samples = buffer.getChannelData(0);
    for (let i = 0; i < length; i++) {
      samples[i] = bytes.getInt16(2 * (sound * length + i), true) / 32768;
    }
    return buffer;
  });
}

function render({ model, el }) {
  let playing = null; // the track's number
  let context = null;
  let faders = [];

  function start() {
    const rate = model.get("rate");
    context = new AudioContext({ sampleRate: rate });
    const buffers = decode(context, model.get("samples"), model.get("gains")[0].length, rate);
    const own = context;
    const now = context.currentTime + 0.05; // the sounds must start on the same sample
    faders = buffers.map((buffer) => {
      const source = new AudioBufferSourceNode(context, { buffer, loop: true });
      const fader = new GainNode(context, { gain: 0 });
      source.connect(fader).connect(context.destination);
      source.onended = () => context === own && play(null);
      source.start(now);
      source.stop(now + REPEATS * buffer.duration);
      return fader;
    });
  }

  function retune() {
    if (playing === null) return;
    model.get("gains")[playing].forEach((gain, sound) => {
      faders[sound].gain.setTargetAtTime(VOLUME * gain, context.currentTime, GLIDE_SECONDS);
    });
  }

  function play(track) {
    playing = track;
    context?.close();
    context = null;
    if (track !== null) start();
    retune();
    buttons.forEach((button, index) => {
      button.setAttribute("aria-pressed", index === track);
      button.classList.toggle("mod-primary", index === track);
      button.firstChild.className = `fa fa-fw fa-${index === track ? "stop" : "volume-up"}`;
    });
  }

  const buttons = model.get("tracks").map((name, index) => {
    const button = document.createElement("button");
    button.className = "jupyter-widgets jupyter-button widget-button";
    button.title = `Play or stop: ${name}`;
    button.append(document.createElement("i"), name);
    button.firstChild.setAttribute("aria-hidden", true);
    button.onclick = () => play(index === playing ? null : index);
    return button;
  });
  el.classList.add("ll-sounds");
  el.style.flexBasis = "100%";
  el.append(...buttons);
  play(null);
  model.on("change:gains", retune);
  return () => play(null);
}
