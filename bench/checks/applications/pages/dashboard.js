// Three animated charts that follow the size of the window: all of Chart.js.
import Chart from "chart.js/auto";

const labels = ["North", "East", "South", "West"];
const series = (label, seed, options) => ({ label, data: labels.map((_, index) => 10 + ((seed * (index + 3)) % 23)), ...options });

function addChart(type, datasets, options) {
  const frame = document.body.appendChild(document.createElement("div"));
  frame.style.cssText = "position: relative; height: 180px";
  const canvas = frame.appendChild(Object.assign(document.createElement("canvas"), { id: type }));
  const onClick = (event, elements) => (document.title = `${type} ${elements.map(({ datasetIndex, index }) => [datasetIndex, index])}`);
  return new Chart(canvas, { type, data: { labels: [...labels], datasets }, options: { maintainAspectRatio: false, animation: { duration: 100 }, onClick, ...options } });
}

const charts = [
  addChart("bar", [series("Sales", 7), series("Target", 5, { type: "line", fill: true, tension: 0.4 })], {
    interaction: { mode: "index", intersect: false },
    scales: { y: { type: "logarithmic" } },
  }),
  addChart("doughnut", [series("Share", 11)]),
  addChart("radar", [series("Reach", 13)], { interaction: { mode: "nearest", intersect: false } }),
];

// Chart.js patches the arrays that it is given, and calls a method whose name it builds: `_onDataPush` for `push`.
addEventListener("keydown", ({ key }) => {
  for (const chart of charts) {
    for (const { data } of chart.data.datasets) data[key === "a" ? "push" : "shift"](17);
    chart.data.labels[key === "a" ? "push" : "shift"]("Centre");
    chart.update();
  }
});
