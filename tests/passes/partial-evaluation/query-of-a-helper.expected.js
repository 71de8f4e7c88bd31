var made;
function define(target, getters) {
  {
    {
      {
        if (true) {
          Object.defineProperty(target, "side", { get: made });
        }
      }
    }
  }
}
var shapes = {};
define(shapes, { side: made = { side: () => 2 }.side });
console.log(shapes.side);
export {};
