// Plays the frames that a lesson's chart carries in layout.meta, once as it appears and again on
// request. Plotly's own player needs a button inside the chart, which ignores the theme.
(() => {
  if (window.labPlayer) return;
  window.labPlayer = true;
  const played = new WeakSet();
  const nextPaint = () => new Promise(requestAnimationFrame);

  async function play(plot) {
    const { frames, seconds } = plot.layout.meta;
    const turn = (plot.turn = {});
    const start = performance.now();
    plot.dataset.playing = true;
    for (let shown = -1; shown < frames.length - 1; await nextPaint()) {
      if (!plot.isConnected || plot.turn !== turn) return;
      // A slow machine skips frames and ends on time.
      const share = (performance.now() - start) / (1000 * seconds);
      const due = Math.min(Math.floor(share * frames.length), frames.length - 1);
      if (due === shown) continue;
      const frame = frames[(shown = due)];
      // A frame would turn a 3D chart back. Plotly's events report the view before it comes to rest.
      const camera = plot._fullLayout.scene?._scene.getCamera();
      await window.Plotly.update(plot, frame, camera ? { "scene.camera": camera } : {}, [...frame.x.keys()]);
    }
    delete plot.dataset.playing;
  }

  const animated = () =>
    [...document.querySelectorAll(".st-key-lesson-picture .js-plotly-plot")].filter(
      (plot) => plot.layout?.meta?.frames && plot.querySelector(".main-svg"),
    );

  function scan() {
    for (const plot of animated().filter((plot) => !played.has(plot))) {
      played.add(plot);
      if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play(plot);
    }
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest(".lesson-replay")) animated().forEach(play);
  });
  new MutationObserver(scan).observe(document.body, { childList: true, subtree: true });
  scan();
})();
