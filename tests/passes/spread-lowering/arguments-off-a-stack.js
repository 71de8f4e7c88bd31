// One or two arguments are popped. A count beyond the stack makes `splice` count from the end.
// with: heap-analysis let-to-var --tune=quickjs
// new: .pop()
const show = (...values) => console.log(values.join());
function run(counts) {
  const stack = [1, 2, 3, 4, 5, 6, 7];
  for (let i = 0; i < counts.length; i++) show(...stack.splice(stack.length - counts[i]));
}
run([2, 1, 3, 2]);
