// The function is part of the text of a class that has no free variable.
export class Sized extends ((Base) => class extends Base { size() { return 3; } })(Object) {}
export const measure = (list) => {
  let sum = 0;
  for (const item of list) sum += item.size();
  return sum;
};
console.log(measure([new ((0, eval)(`(${Error(Sized).message})`))()]));
