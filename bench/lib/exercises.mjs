// Work for each of the twelve libraries. An exercise gets the library's exports, a `require` for what it depends on, and
// a page, and returns text that depends on as much of the library as a few lines can reach.

const PROGRAM = `
  class Queue { #items = []; add(item = 1, ...rest) { this.#items.push(item, ...rest); return this; } *[Symbol.iterator]() { yield* this.#items; } }
  async function total({ scale, ...others }) { let sum = 0; outer: for (const n of new Queue().add(2, 3)) { switch (n) { case 2: continue outer; default: sum += await n * scale; } } return \`\${sum} \${others?.unit ?? "m"}\`; }
  try { total({ scale: 1 + 2 }).then(console.log); } finally { if (false) console.log("never"); }`;

const numbers = Array.from({ length: 40 }, (_, index) => (index * 37) % 101);
const json = (...values) => JSON.stringify(values);
const markup = (require, element) => require("react-dom/server").renderToStaticMarkup(element);

export const exercises = {
  antd(antd, require) {
    const h = require("react").createElement;
    const rows = numbers.map((size, key) => ({ key, size }));
    const columns = [{ title: "Size", dataIndex: "size", sorter: (a, b) => a.size - b.size, defaultSortOrder: "descend" }];
    return markup(require, h("div", null,
      h(antd.Table, { columns, dataSource: rows, rowSelection: {} }),
      h(antd.Form, { initialValues: { name: "Ada" } }, h(antd.Form.Item, { name: "name", label: "Name", required: true }, h(antd.Input))),
      h(antd.Calendar, { value: require("moment")("2001-02-03") }),
      h(antd.Tree, { defaultExpandAll: true, checkable: true, treeData: [{ key: "a", title: "A", children: [{ key: "b", title: "B" }] }] }),
      h(antd.Progress, { type: "circle", percent: 30 }), h(antd.Rate, { value: 3 }), h(antd.Slider, { range: true, value: [10, 40] })));
  },

  d3(d3, require, { document }) {
    const scale = d3.scaleLog().domain([1, 1000]).range([0, 300]);
    const svg = d3.select(document.body).append("svg");
    svg.append("g").call(d3.axisBottom(scale));
    svg.selectAll("path.slice").data(d3.pie()(numbers.slice(1, 6))).join("path").attr("d", d3.arc().innerRadius(5).outerRadius(50));
    const points = numbers.map((y, x) => [x * 3, y]);
    const tree = d3.treemap().size([90, 60])(d3.hierarchy({ children: numbers.map((value) => ({ value })) }).sum((node) => node.value));
    return json(svg.html(), d3.line().curve(d3.curveCatmullRom)(points), d3.Delaunay.from(points).voronoi([0, 0, 130, 110]).render(),
      tree.leaves().map((leaf) => [leaf.x0, leaf.y1]), d3.geoPath(d3.geoOrthographic())(d3.geoGraticule10()), d3.format("$,.2f")(12345.678),
      d3.interpolateHcl("red", "steelblue")(0.3), d3.csvParse('a,b\n1,"x,y"', d3.autoType), d3.utcFormat("%A %j")(d3.utcMonth.offset(new Date(0), 14)));
  },

  echarts(echarts, require, { document }) {
    // The page has no canvas to measure text with.
    echarts.setCanvasCreator(() => ({ getContext: () => ({ measureText: (text) => ({ width: text.length * 7 }) }) }));
    const holder = document.body.appendChild(document.createElement("div"));
    const chart = echarts.init(holder, null, { renderer: "svg", width: 600, height: 400 });
    const named = numbers.slice(1, 8).map((value) => ({ name: `n${value}`, value }));
    const series = [{ type: "bar", data: numbers }, { type: "line", smooth: true, data: numbers }, { type: "pie", data: named }, { type: "funnel", data: named }];
    chart.setOption({ animation: false, legend: {}, xAxis: { type: "category" }, yAxis: {}, series });
    chart.getZr().flush();
    return holder.querySelector("svg").innerHTML;
  },

  jquery($, require, { document }) {
    const list = $("<ul>").appendTo(document.body).append(numbers.map((n) => $("<li>", { text: n, class: n % 2 ? "odd" : "even", "data-n": n })));
    const seen = [];
    list.on("pick.space", "li.odd:not(:first)", (event, extra) => seen.push($(event.target).data("n") + extra)).children().trigger("pick", 1);
    list.find("li:nth-child(3n):contains(1)").wrapInner("<b>").css({ width: 4 }).toggleClass("odd on").prev().remove();
    $.when($.Deferred().resolve(7), 8).done((...values) => seen.push(values));
    return json(list.html(), seen, $.param({ a: [1, { b: "c d" }] }), $.extend(true, { a: { b: 1 } }, { a: { c: [2] } }));
  },

  lodash(_) {
    const rows = numbers.map((n, id) => ({ id, n, tags: [{ name: `tag ${n % 3}` }] }));
    return json(_(rows).filter((row) => row.n % 2).orderBy(["tags[0].name", "n"], ["desc", "asc"]).map("id").chunk(3).take(4).value(),
      _.groupBy(numbers, (n) => n % 5), _.merge(_.cloneDeep(rows[1]), { tags: [{ more: 1 }] }), _.isEqual(new Map([[1, [2]]]), new Map([[1, [2]]])),
      _.template("<% xs.forEach(function (x) { %><%- x %>;<% }) %>")({ xs: ["<", "&"] }), _.curry((a, b, c) => a + b * c)(1, _, 3)(2),
      _.kebabCase("déjà VuNow2"), _.truncate("a b c d e f", { length: 8, separator: " " }), _.xorBy([2.1, 1.2], [2.3, 3.4], Math.floor), _.range(0, 9, 2.5));
  },

  moment(moment) {
    const dates = numbers.map((n) => moment.utc("2020-01-31T10:20:30.456Z").add({ months: n, hours: n }));
    return json(dates.map((date) => [date.format("dddd Do MMM YY, h:mm a, [week] W Q"), date.from(dates[3]), date.clone().endOf("isoWeek").diff(dates[1], "months", true)]),
      moment.utc("3rd of March 99 4pm", "Do [of] MMMM YY ha").toISOString(), moment.parseZone("Mon, 06 Mar 2017 01:02:03 +0530").utcOffset(),
      moment.duration("P1Y2M3DT4H").subtract(90, "m").toISOString(), moment.utc("2021-02-30").invalidAt());
  },

  react(React, require) {
    const h = React.createElement;
    const Theme = React.createContext("light");
    class Frame extends React.PureComponent {
      render() {
        return h("ul", null, React.Children.map(this.props.children, (child, index) => React.cloneElement(child, { id: index })));
      }
    }
    const Item = React.memo(React.forwardRef((props, ref) => h("li", { ref, ...props }, h(Theme.Consumer, null, (theme) => theme))));
    const items = numbers.map((n) => h(Item, { key: `item:${n}`, title: n }));
    return json(markup(require, h(Theme.Provider, { value: "dark" }, h(Frame, null, items))), React.Children.toArray([items, null]).map((item) => item.key));
  },

  terser: (terser) => json(terser.minify_sync(PROGRAM, { toplevel: true, sourceMap: true }), terser.minify_sync(PROGRAM, { compress: false, format: { beautify: true } })),

  three(THREE) {
    const scene = new THREE.Scene();
    const outline = new THREE.Shape().moveTo(0, 0).bezierCurveTo(1, 2, 3, 2, 4, 0).absarc(2, 0, 2, 0, Math.PI, true);
    for (const geometry of [new THREE.TorusKnotBufferGeometry(), new THREE.IcosahedronGeometry(2, 2), new THREE.ExtrudeBufferGeometry(outline, { depth: 1 })]) {
      scene.add(new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ side: THREE.DoubleSide })).rotateX(0.4).translateY(0.1));
    }
    scene.updateMatrixWorld();
    const hits = new THREE.Raycaster(new THREE.Vector3(0.9, 0.2, 9), new THREE.Vector3(0, 0, -1)).intersectObjects(scene.children);
    const copy = new THREE.ObjectLoader().parse(scene.children[0].toJSON());
    return json(hits.map((hit) => [hit.point, hit.faceIndex]), new THREE.Box3().setFromObject(scene), copy.quaternion.slerp(new THREE.Quaternion(), 0.3).toArray(),
      new THREE.Color("hsl(200, 40%, 60%)").getHexString(), scene.children[1].matrixWorld.clone().invert().elements);
  },

  typescript(ts) {
    const text = `${PROGRAM}\nenum Kind { A = 1 << 2, B } type Keys<T> = { [K in keyof T]-?: K }[keyof T]; const key: Keys<{ a?: Kind }> = "b"; export namespace N { export const n = Kind.B; }`;
    const file = ts.createSourceFile("a.ts", text, ts.ScriptTarget.Latest);
    const written = [];
    const host = { getSourceFile: () => file, getDefaultLibFileName: () => "", writeFile: (name, code) => written.push(code), getCurrentDirectory: () => "/",
      getCanonicalFileName: (name) => name, useCaseSensitiveFileNames: () => true, getNewLine: () => "\n", fileExists: () => false, readFile: () => undefined };
    const program = ts.createProgram(["a.ts"], { noLib: true, strict: true, declaration: true, sourceMap: true, downlevelIteration: true, target: ts.ScriptTarget.ES5, types: [] }, host);
    program.emit();
    return json(written, program.getSemanticDiagnostics().map((it) => ts.flattenDiagnosticMessageText(it.messageText, "\n")));
  },

  victory(victory, require) {
    const h = require("react").createElement;
    const data = numbers.slice(0, 9).map((y, x) => ({ x, y }));
    const stack = h(victory.VictoryStack, null, h(victory.VictoryBar, { data }), h(victory.VictoryArea, { data, interpolation: "natural" }));
    return markup(require, h("div", null, h(victory.VictoryChart, { theme: victory.VictoryTheme.material }, stack, h(victory.VictoryScatter, { data, symbol: "star" })),
      h(victory.VictoryPie, { data, innerRadius: 30 }), h(victory.VictoryBoxPlot, { data: [{ x: 1, y: numbers }] })));
  },

  async vue(Vue) {
    const Row = { props: { n: Number }, template: `<li :class="{ odd: n % 2 }" @click.stop="$emit('pick', n)"><slot :twice="n * 2"/></li>` };
    const app = new Vue({
      components: { Row },
      data: { list: numbers.slice(), text: "", picked: null },
      computed: { shown: ({ list, text }) => list.filter((n) => String(n).includes(text)) },
      template: `<div><input v-model.trim="text"><ul><Row v-for="n in shown" :key="n" :n="n" @pick="picked = $event" v-slot="{ twice }">{{ twice }}</Row></ul><p v-if="picked">{{ picked }}</p></div>`,
    }).$mount();
    const before = app.$el.outerHTML;
    app.$el.querySelectorAll("li")[3].click();
    app.list.reverse();
    app.text = "1";
    await app.$nextTick();
    return json(before, app.$el.outerHTML);
  },
};
