// Saves every chart on the page as it is shown, zoom and camera included. Plotly draws the files.
(() => {
  if (window.labPictures) return;
  window.labPictures = true;

  document.addEventListener("click", async (click) => {
    const format = ["png", "svg"].find((kind) => click.target.closest(`.st-key-export-${kind} button`));
    if (!format) return;
    const page = location.pathname.split("/").pop();
    const plots = [...document.querySelectorAll(".js-plotly-plot")].filter((plot) => plot.offsetWidth);
    for (const [number, plot] of plots.entries()) {
      // A picture cannot use the app's web font, and a label measured in that would be clipped.
      const plainFont = (key, value) => (key === "family" ? "Arial, sans-serif" : value);
      const figure = { data: plot.data, layout: JSON.parse(JSON.stringify(plot.layout, plainFont)) };
      const size = { width: plot.offsetWidth, height: plot.offsetHeight, scale: 2 };
      await window.Plotly.downloadImage(figure, { format, filename: `${page}-chart-${number + 1}`, ...size });
    }
  });
})();
