// The prototype is noted where the class is made, and not where its variable is declared.
// with: --tune=quickjs heap-analysis let-to-var propagation
// new: proto = Sum.prototype
export var Sum;
Sum = class {
  constructor(total) { this.total = total; }
  add(other) { return new Sum(this.total + other.total); }
};
export function walk(count) {
  let sum = new Sum(0);
  for (let i = 0; i < count; i++) sum = sum.add(new Sum(i));
  return sum;
}
console.log(walk(3).total);
