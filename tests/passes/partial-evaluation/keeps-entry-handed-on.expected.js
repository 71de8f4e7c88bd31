function define(target, table) {
  for (var i = 0; i < table.length; i++) {
    Object.defineProperty(target, table[i].key, table[i]);
  }
}
var table = [{
  key: "grow",
  value() {
    return 1;
  }
}];
globalThis.table = table;
function Box() {}
define(Box.prototype, table);
console.log(new Box().grow());
export {};
