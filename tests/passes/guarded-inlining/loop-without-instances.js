// One test of the prototype lets a loop do without the instances of an exported class.
// with: --tune=quickjs heap-analysis let-to-var propagation
// new: Object.getOwnPropertyDescriptor(proto, "add")
export class Vec {
  constructor(x, y) { this.x = x; this.y = y; }
  add(other) { return new Vec(this.x + other.x, this.y + other.y); }
}
export function walk(count) {
  let sum = new Vec(0, 0);
  for (let i = 0; i < count; i++) sum = sum.add(new Vec(i, 1));
  return sum;
}
const show = () => console.log(JSON.stringify(walk(3)), walk(3) instanceof Vec);
const patch = (key, descriptor) => (0, eval)("Object.defineProperty")(Vec.prototype, key, descriptor);
show();
patch("y", { set(y) { console.log("y", y); }, configurable: true });
show();
patch("y", { value: 0, writable: true });
patch("add", { get() { console.log("add", this.x); return (other) => other; } });
show();
