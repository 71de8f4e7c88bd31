// `Object.assign` runs the target's setters, copies keys that come late, and wraps a primitive.
(function () {
  const assign = (target, source) => Object.assign(target, source);
  class Meter { set level(value) { this.seen = value.n; } }
  const changes = {};
  const meter = new Meter();
  for (let i = 0; i < 2; i++) {
    console.log(assign(meter, changes).seen);
    changes.level = { n: 7 };
  }
  console.log(assign(1, { n: 2 }).n, assign({}, "ab")[1]);
  const keys = [];
  for (const key in assign(Object.create({ inherited: 1 }), { own: 2, 3: 4 })) keys.push(typeof key + key);
  console.log(keys.join());
})();
