// Once a property is deleted, loads find what the object inherits, and stores meet its setters.
(function () {
  const parent = { size: { n: 1 } };
  const child = Object.create(parent);
  child.size = { n: 2 };
  const read = () => child.size.n;
  console.log(read());
  delete child.size;
  console.log(read());

  class Guarded { set level(value) { console.log("setter", value); } }
  class Holder extends Guarded { level = 1; }
  const holder = new Holder();
  delete holder.level;
  holder.level = 3;
  console.log(holder.level);

  const point = { x: 1, y: 2 };
  for (let i = 0; i < 2; i++) {
    console.log(point.x, Object.keys(point).join(), Object.keys({ ...point }).join());
    delete point.x;
  }
})();
