// Draws docs/performance.svg, and writes the tables of the docs, from bench/figures.json.
import fs from "node:fs";
import { geomean } from "./lib/figures.mjs";
import { APPLICATION_FLAGS, recorded } from "./lib/record.mjs";

const PEERS = ["oxc", "swc", "terser", "esbuild"];
/** The title of the first column of each table that is shown as it was recorded. */
const CORNERS = { speed: "Programs and flags", page: "Options", package: "Over the native binary's time", vite: "Options", phases: "Phase" };
const SETS = ["Libraries", "Octane", "Applications beside libraries", "Applications"];
const [WIDTH, BARS_LEFT, BARS_WIDTH, ROW_HEIGHT] = [720, 190, 460, 20];

const { tables: plainTables, size, applications, compileTime } = recorded();
const { speed } = plainTables;
const bestPeer = (sizes) => Math.min(...PEERS.map((peer) => sizes[peer]));
const meanSize = (libraries, tool) => geomean(Object.values(libraries).map((sizes) => sizes[tool] / bestPeer(sizes)));
const slowdown = ({ oxc, burnish }) => burnish / oxc;
const meanTime = (libraries) => geomean(Object.values(libraries).map(slowdown));

// A bar starts at 1, which is the source, the best peer or oxc, and so shows how far a figure is from that.
const sizeBars = (libraries) => ["burnish", ...PEERS].map((tool) => [tool === "burnish" ? "burnish -Os" : tool, meanSize(libraries, tool)]);
const speedBars = (set) => Object.entries(speed[`${set}, -O3 --tune ENGINE`]).flatMap(([engine, figure]) => {
  const peers = PEERS.flatMap((peer) => speed[`${set}, ${peer}`]?.[engine] ?? []);
  return [[`burnish, ${engine}`, Number(figure)], ...(peers.length > 0 ? [[`best peer, ${engine}`, Math.max(...peers)]] : [])];
});
const panels = [
  ...SETS.map((set) => ({ title: `Speed over the source: ${set}, -O3 --tune ENGINE (more is better)`, digits: 2, bars: speedBars(set) })),
  { title: "Gzipped size over the best peer's for each file, function names kept (less is better)", digits: 3, bars: sizeBars(size.names) },
  { title: "The same, functions renamed", digits: 3, bars: sizeBars(size.renamed) },
  {
    title: "Compile time over oxc-minify's (less is better)",
    digits: 2,
    bars: [["oxc", 1], ...Object.entries(compileTime).map(([level, libraries]) => [`burnish ${level}`, meanTime(libraries)])],
  },
];

function drawPanel({ title, digits, bars }, top) {
  const figures = [1, ...bars.map(([, figure]) => figure)];
  const [least, most] = [Math.min(...figures), Math.max(...figures)];
  const x = (figure) => Math.round(BARS_LEFT + ((figure - least) / (most - least)) * BARS_WIDTH);
  const rows = bars.map(([label, figure], index) => {
    const y = top + (index + 1.4) * ROW_HEIGHT;
    const [left, right] = [x(Math.min(1, figure)), x(Math.max(1, figure))];
    return `<text x="${BARS_LEFT - 10}" y="${y + 12}" text-anchor="end">${label}</text>`
      + `<rect x="${left}" y="${y + 1}" width="${right - left}" height="14" fill="${label.startsWith("burnish") ? "#b4580c" : "#8b949e"}"/>`
      + `<text x="${right + 6}" y="${y + 12}">${figure.toFixed(digits)}</text>`;
  });
  const axis = `<path d="M${x(1)} ${top + 1.3 * ROW_HEIGHT}v${(bars.length + 0.1) * ROW_HEIGHT}" stroke="#24292f"/>`;
  return [`<text x="16" y="${top + 16}" font-weight="bold">${title}</text>`, ...rows, axis].join("\n");
}

function drawChart() {
  let height = 10;
  const drawn = panels.map((panel) => {
    const top = height;
    height += (panel.bars.length + 2) * ROW_HEIGHT;
    return drawPanel(panel, top);
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="sans-serif" font-size="13" fill="#24292f">
<rect width="100%" height="100%" fill="#fff"/>
${drawn.join("\n")}
</svg>
`;
}

const table = (head, rows) => [head, head.map((_, column) => (column === 0 ? "---" : "--:")), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
const whole = (number) => Math.round(number).toLocaleString("en-US");

const sizeTable = (libraries) => table(["Bytes", ...PEERS, "burnish", "Over the best peer"], [
  ...Object.entries(libraries).map(([name, sizes]) => [name, ...[...PEERS, "burnish"].map((tool) => whole(sizes[tool])), (sizes.burnish / bestPeer(sizes)).toFixed(3)]),
  ["Mean, over the best peer", ...PEERS.map((peer) => meanSize(libraries, peer).toFixed(3)), "", `**${meanSize(libraries, "burnish").toFixed(3)}**`],
]);

function applicationTable() {
  const configurations = Object.keys(APPLICATION_FLAGS);
  const ratio = (sizes, key, compressor) => sizes[key][compressor] / sizes.peer[compressor];
  const mean = (key, compressor) => geomean(Object.values(applications).map((sizes) => ratio(sizes, key, compressor)));
  return table(["Over the best peer", "Best peer, gzipped bytes", "No promise", "`no-function-names`", "And `whole-program`"], [
    ...Object.entries(applications).map(([name, sizes]) => [name, whole(sizes.peer.gzip), ...configurations.map((key) => ratio(sizes, key, "gzip").toFixed(3))]),
    ...["gzip", "brotli"].map((compressor) => [`Mean, ${compressor}`, "", ...configurations.map((key) => `**${mean(key, compressor).toFixed(3)}**`)]),
  ]);
}

function plainTable(name, rows) {
  const widestFirst = Object.values(rows).map(Object.keys).sort((a, b) => b.length - a.length);
  const columns = [...new Set(widestFirst.flat())];
  return table([CORNERS[name], ...columns], Object.entries(rows).map(([row, cells]) => [row, ...columns.map((column) => cells[column] ?? "")]));
}

const levels = Object.values(compileTime);
const tables = {
  ...Object.fromEntries(Object.entries(plainTables).map(([name, rows]) => [name, plainTable(name, rows)])),
  names: sizeTable(size.names),
  renamed: sizeTable(size.renamed),
  applications: applicationTable(),
  time: table(["Time over oxc's", "oxc at best, ms", ...Object.keys(compileTime)], [
    ...Object.keys(levels[0]).map((name) => [name, whole(Math.min(...levels.map((level) => level[name].oxc))), ...levels.map((level) => slowdown(level[name]).toFixed(1))]),
    ["Mean", "", ...levels.map((level) => `**${meanTime(level).toFixed(2)}**`)],
  ]),
};

const inDocs = (name) => new URL(`../docs/${name}`, import.meta.url);
const fill = (_, name) => `<!-- ${name} -->\n${tables[name]}\n<!-- end -->`;
for (const page of ["performance.md", "guides/react-native.md"].map(inDocs)) {
  fs.writeFileSync(page, fs.readFileSync(page, "utf8").replace(/<!-- (\w+) -->\n[^]*?<!-- end -->/g, fill));
}
fs.writeFileSync(inDocs("performance.svg"), drawChart());
