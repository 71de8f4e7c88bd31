var show = (...values) => console.log(values.join());
function run(counts) {
  var show_1, stack_1, t, t_2, t_3, t_1;
  var stack = [1, 2, 3, 4, 5, 6, 7];
  for (var i = 0; i < counts.length; i++) {
    show_1 = show, stack_1 = stack, t = stack.length - counts[i], stack_1.length - 2 === t && t >= 0 ? (t_2 = stack_1.pop(), t_3 = stack_1.pop(), show_1(t_3, t_2)) : stack_1.length - 1 === t && t >= 0 ? (t_1 = stack_1.pop(), show_1(t_1)) : show_1(...stack_1.splice(t));
  }
}
run([2, 1, 3, 2]);
export {};
