// Notes the time of each key press, and of the end of each frame that shows a change in a picture.
() => {
  const watch = (window.stopwatch = { root: null, pressed: 0, frames: [], waiting: false });
  const changed = (node) => {
    const element = node.nodeType === Node.ELEMENT_NODE ? node : node.parentElement;
    if (watch.waiting || !watch.root?.contains(element)) return;
    if (element.closest(".widget-slider, .ll-panel, .ll-targets")) return; // no part of the picture
    watch.waiting = true;
    requestAnimationFrame(() => {
      watch.waiting = false;
      // A message posted now is handled after this frame's layout and paint.
      const channel = new MessageChannel();
      channel.port1.onmessage = () => watch.frames.push(performance.now());
      channel.port2.postMessage(null);
    });
  };
  addEventListener("keydown", (event) => (watch.pressed = event.timeStamp), true);
  document.addEventListener("load", (event) => changed(event.target), true);
  new MutationObserver((records) => records.forEach((record) => changed(record.target))).observe(
    document.body,
    { subtree: true, childList: true, characterData: true, attributeFilter: ["d", "transform"] },
  );
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
    if (watch.root && this.canvas.closest(".jp-OutputArea") === watch.root) changed(this.canvas);
    return drawImage.apply(this, parts);
  };
};
