// The arrow uses the `this` of its place.
// with: dead-code-elimination
const scale = 2;
export const box = {
  size: 3,
  run() {
    const get = () => this.size * scale;
    return get() + get();
  },
};
console.log(box.run());
