var made_2, made_3, made, made_1;
function define(target, table) {
  var i = 0;
  {
    {
      {
        var entry = (void 0, made_2);
        entry.enumerable = (void 0, void 0, false);
        if (void 0, false) {
          entry.writable = true;
        }
        Object.defineProperty(target, (void 0, "area"), (entry, { enumerable: false, get: made_3 }));
      }
      i++;
    }
    {
      {
        entry = (void 0, made);
        entry.enumerable = (void 0, void 0, false);
        if (void 0, true) {
          entry.writable = true;
        }
        Object.defineProperty(target, (void 0, "grow"), (entry, { enumerable: false, value: made_1, writable: true }));
      }
      i++;
    }
  }
}
function Box() {
  this.size = 2;
}
define(Box.prototype, [(void 0, made_2 = {
  key: "area",
  get: (void 0, made_3 = function get() {
    return this.size * this.size;
  })
}), (void 0, made = { key: "grow", value: (void 0, made_1 = function value() {
  this.size++;
}) })]);
var box = new Box();
box.grow();
console.log(box.area, Object.keys(Box.prototype).length);
export {};
