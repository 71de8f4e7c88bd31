var made;
function known() {}
function invoke() {}
export let Vec = (made = class Vec {
  constructor(x) {
    this.x = x;
  }
  dot(other) {
    return this.x * other.x;
  }
}, known = made.prototype.dot, made);
export function sum(list) {
  var t, t_1, t_2, self, other;
  let total = 0;
  for (let i = 0; i < list.length; i++) {
    total += (t = list[i], t_1 = t.dot, t_2 = new Vec(i), t_1 === known ? (self = t, other = t_2, self.x * other.x) : invoke.call.call(t_1, t, t_2));
  }
  return total;
}
console.log(sum([
  new Vec(2),
  new Vec(3),
  {
    x: 1,
    ["d" + "ot"]: () => 100
  }
]));
