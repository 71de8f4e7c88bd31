const shape = {
  sides: () => 0
};
export function f(change) {
  change(shape);
  return shape.sides();
}
console.log(f.call(null, (given) => given.sides = () => 4));
