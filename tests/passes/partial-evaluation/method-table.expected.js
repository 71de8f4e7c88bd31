var t, t_1, t_2;
function define(target, table) {
  for (var i = 0; i < table.length; i++) {
    var entry = table[i];
    entry.enumerable = entry.enumerable || false;
    if ("value" in entry) {
      entry.writable = true;
    }
    Object.defineProperty(target, entry.key, entry);
  }
}
function Box() {
  this.size = 2;
}
t = Box.prototype, t_1 = Object.defineProperty(t, "area", {
  get: function () {
    return this.size * this.size;
  },
  enumerable: false
}), t_2 = Object.defineProperty(t, "grow", {
  value: function () {
    this.size++;
  },
  enumerable: false,
  writable: true
}), void 0;
var box = new Box();
box.grow();
console.log(box.area, Object.keys(Box.prototype).length);
export {};
