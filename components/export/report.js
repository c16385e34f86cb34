// Draws the report's charts in the page's colours: light, dark, or for paper.
const PAPER_WIDTH = 670; // pixels between the margins of A4, which is narrower than Letter
const SMALL_HEIGHT = 280; // charts up to this height stand two abreast
const CONFIG = {
  displaylogo: false,
  showSendToCloud: false, // Plotly would offer to upload the chart and its data
  modeBarButtonsToRemove: ["toImage", "select2d", "lasso2d", "autoScale2d", "resetCameraLastSave3d"],
};
const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const charts = [...document.querySelectorAll("figure")].map((figure) => ({
  figure,
  plot: figure.querySelector(".chart"),
  ...JSON.parse(figure.querySelector("script").textContent),
}));
let printing = false;

const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches);

// The figures carry an empty template, which in the app Streamlit fills in.
function template(dark) {
  const [ground, ink, quiet] = dark ? ["#11161d", "#e6eaf0", "#9ba5b3"] : ["#ffffff", "#1c2430", "#596372"];
  const rule = "rgba(128, 136, 148, 0.22)";
  const axis = { gridcolor: rule, zerolinecolor: rule, color: quiet, automargin: true, ticklabelstandoff: 4 };
  return {
    layout: {
      font: { family: getComputedStyle(root).fontFamily, size: 12, color: ink },
      paper_bgcolor: ground,
      plot_bgcolor: ground,
      xaxis: { ...axis, showgrid: false },
      yaxis: axis,
      scene: { xaxis: { color: quiet }, yaxis: { color: quiet }, zaxis: { color: quiet } },
      hoverlabel: { bgcolor: ground, bordercolor: quiet, font: { color: ink } },
    },
  };
}

function draw() {
  const look = template(isDark() && !printing);
  for (const chart of charts) {
    const width = printing ? PAPER_WIDTH : chart.figure.clientWidth;
    // The drawn layout holds the reader's zoom and camera.
    Plotly.react(chart.plot, chart.data, { ...(chart.plot.layout ?? chart.layout), template: look, width }, CONFIG);
  }
}

for (const { figure, plot, layout } of charts) {
  figure.classList.toggle("small", layout.height <= SMALL_HEIGHT);
  const filename = figure.querySelector("h2").textContent.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase();
  for (const button of figure.querySelectorAll("[data-format]")) {
    button.onclick = () => Plotly.downloadImage(plot, { format: button.dataset.format, filename, scale: 2 });
  }
}
document.getElementById("theme").onclick = () => {
  root.dataset.theme = isDark() ? "light" : "dark";
  draw();
};
document.getElementById("print").onclick = () => print();
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    printing = event === "beforeprint";
    draw();
  });
}
prefersDark.addEventListener("change", draw);
addEventListener("resize", draw);
draw();
