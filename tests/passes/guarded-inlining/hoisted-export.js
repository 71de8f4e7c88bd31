// An import cycle may call `sum` before the class is made, so the guard's variable starts as a function.
// with: --tune=quickjs
// new: function known() {}
export class Vec {
  constructor(x) { this.x = x; }
  dot(other) { return this.x * other.x; }
}
export function sum(list) {
  let total = 0;
  for (let i = 0; i < list.length; i++) total += list[i].dot(new Vec(i));
  return total;
}
console.log(sum([new Vec(2), new Vec(3), { x: 1, ["d" + "ot"]: () => 100 }]));
