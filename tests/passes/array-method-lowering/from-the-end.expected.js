export function f(size) {
  var stack_1, t, stack_2, t_1;
  const stack = [];
  while (stack.length < size) {
    stack_1 = stack, t = stack.length, stack_1[stack_1.length] = t;
  }
  return stack_2 = stack, t_1 = stack_2.length - 2, Array.prototype.at.length, t_1 >= 0 ? stack_2[t_1] : void 0;
}
console.log(f(1), f(3));
