import Chart from "chart.js/auto";
import { orders, totalsByWeek } from "./orders.js";

function draw(canvas) {
  const chart = new Chart(canvas, { type: "bar", data: { datasets: [{ label: "Sales", data: totalsByWeek(orders) }] }, options: { animation: false } });
  return () => chart.destroy();
}

export default function Sales() {
  return <canvas ref={draw} />;
}
