// Outside code has no way to the object, nor to a function that writes it.
// with: heap-analysis let-to-var
// new: = limits.count;
function run(limits) {
  for (let i = 0; i < 2; i++) console.log(i + limits.count);
}
const limits = { count: 3 };
limits.count++;
run(limits);
