// Streamlit mounts a chart afresh whenever its figure changes, which resets a 3D view.
// This remembers each chart's camera by its key and puts it back on the new chart.
(() => {
  if (window.labCameras) return;
  const cameras = (window.labCameras = new Map());
  const watched = new WeakSet();
  const NARROW = 420; // pixels

  function watch(plot) {
    const key = plot.closest('[class*="st-key-chart-"]')?.className.match(/st-key-\S+/)[0];
    if (!key || !plot.on || watched.has(plot)) return;
    watched.add(plot);
    const remember = (change) => change["scene.camera"] && cameras.set(key, change["scene.camera"]);
    const restore = () => {
      const start = plot.layout.scene?.camera;
      if (start && !cameras.has(key) && plot.clientWidth < NARROW) {
        // Plotly fits a scene to the chart's height, so on a phone it needs a step back.
        const { x, y, z } = start.eye;
        cameras.set(key, { ...start, eye: { x: 1.45 * x, y: 1.45 * y, z: 1.45 * z } });
      }
      const camera = cameras.get(key);
      if (camera && start && JSON.stringify(camera.eye) !== JSON.stringify(start.eye)) {
        window.Plotly.relayout(plot, { "scene.camera": camera });
      }
    };
    plot.on("plotly_relayouting", remember);
    plot.on("plotly_relayout", remember);
    plot.on("plotly_react", restore);
    restore();
  }

  const scan = () => document.querySelectorAll(".js-plotly-plot:has(#scene)").forEach(watch);
  new MutationObserver(scan).observe(document.body, { childList: true, subtree: true });
  scan();
})();
