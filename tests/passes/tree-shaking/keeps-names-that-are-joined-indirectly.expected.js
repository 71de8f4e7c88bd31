const PREFIX = "handle";
class Pad {
  handleKey() {
    return 1;
  }
  enableKey() {
    return 2;
  }
  fetchKey() {
    return 3;
  }
  _visitKey() {
    return 4;
  }
}
const pad = new Pad();
const last = String.fromCharCode(75, 101, 121);
const mark = String.fromCharCode(95);
const names = [PREFIX + last, (last ? "enable" : "disable") + last, ["fetch", last].join(""), `${mark}visit${last}`];
console.log(names.map((name) => pad[name]()).join());
export {};
