// With no profile, a call in a loop is guessed to run the file's only method of that name. Others still work.
// with: propagation
// new: === known ?
let scale = Number("2");
class Vec {
  constructor(x) { this.x = x; }
  dot(other) { return this.x * other.x * scale; }
}
export const total = (list) => {
  let sum = 0;
  for (let i = 0; i < list.length; i++) sum += list[i].dot(list[0]) * scale;
  return sum;
};
const odd = Object.assign(function () { return this.x; }, { call: null });
const watched = Object.defineProperty({ x: 7 }, "dot", { get: () => (console.log("looked up"), odd) });
console.log(total([new Vec(2), new Vec(3), watched]));
try { total([{}]); } catch (error) { console.log(error.name); }
