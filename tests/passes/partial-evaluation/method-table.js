// The loop over the table runs at compile time.
// with: let-to-var
// gone: for (
function define(target, table) {
  for (var i = 0; i < table.length; i++) {
    var entry = table[i];
    entry.enumerable = entry.enumerable || false;
    if ("value" in entry) entry.writable = true;
    Object.defineProperty(target, entry.key, entry);
  }
}
function Box() { this.size = 2; }
define(Box.prototype, [{ key: "area", get: function () { return this.size * this.size; } }, { key: "grow", value: function () { this.size++; } }]);
var box = new Box();
box.grow();
console.log(box.area, Object.keys(Box.prototype).length);
