var made;
function invoke() {}
var known = NaN;
let scale = Number("2");
let Vec = (made = class Vec {
  constructor(x) {
    this.x = x;
  }
  dot(other) {
    return this.x * other.x * scale;
  }
}, known = made.prototype.dot, made);
export const total = (list) => {
  var t, t_1, t_2, self, other;
  let sum = 0;
  for (let i = 0; i < list.length; i++) {
    sum += (t = list[i], t_1 = t.dot, t_2 = list[0], t_1 === known ? (self = t, other = t_2, t.x * t_2.x * scale) : invoke.call.call(t_1, t, t_2)) * scale;
  }
  return sum;
};
const odd = Object.assign(function () {
  return this.x;
}, { call: null });
const watched = Object.defineProperty({ x: 7 }, "dot", {
  get: () => (console.log("looked up"), odd)
});
console.log(total([new Vec(2), new Vec(3), watched]));
try {
  total([{}]);
} catch (error) {
  console.log(error.name);
}
