// Plays the frames that a lesson's chart carries in layout.meta, once as it appears and again on
// request. Plotly's own player needs a button inside the chart, which ignores the theme.
(() => {
  if (window.labPlayer) return;
  window.labPlayer = true;
  const views = new WeakMap(); // where the reader has turned each 3D chart, which a frame would undo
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
      await window.Plotly.update(plot, frame, { ...views.get(plot) }, [...frame.x.keys()]);
    }
    delete plot.dataset.playing;
  }

  const animated = () =>
    [...document.querySelectorAll(".st-key-lesson-picture .js-plotly-plot")].filter(
      (plot) => plot.layout?.meta?.frames && plot.querySelector(".main-svg"),
    );

  function scan() {
    for (const plot of animated().filter((plot) => !views.has(plot))) {
      views.set(plot, {});
      const remember = ({ "scene.camera": camera }) => camera && views.set(plot, { "scene.camera": camera });
      plot.on("plotly_relayouting", remember);
      plot.on("plotly_relayout", remember);
      if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play(plot);
    }
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest(".lesson-replay")) animated().forEach(play);
  });
  new MutationObserver(scan).observe(document.body, { childList: true, subtree: true });
  scan();
})();
