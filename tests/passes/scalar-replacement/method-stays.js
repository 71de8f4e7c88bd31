// Fields that a method reaches through `this` become variables, and the method stays on the object.
// with: heap-analysis let-to-var --tune=quickjs
// gone: this.seed
const random = {
  seed: 1,
  next() { return this.seed = this.seed * 75 % 65537; },
};
for (let i = 0; i < 3; i++) console.log(random.next());
console.log(random.seed);
