// The object gains a key after it is made.
// with: heap-analysis
const copy = (task) => ({ ...task });
const task = { id: 1 };
task.title = "a";
console.log(Object.keys(copy(task)).join());
