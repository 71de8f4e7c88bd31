// The first word of each name gets to its join by another route.
// with: --assume=whole-program
const PREFIX = "handle";
class Pad {
  handleKey() { return 1; }
  enableKey() { return 2; }
  fetchKey() { return 3; }
  _visitKey() { return 4; }
}
const pad = new Pad(), last = String.fromCharCode(75, 101, 121), mark = String.fromCharCode(95);
const names = [PREFIX + last, (last ? "enable" : "disable") + last, ["fetch", last].join(""), `${mark}visit${last}`];
console.log(names.map((name) => pad[name]()).join());
