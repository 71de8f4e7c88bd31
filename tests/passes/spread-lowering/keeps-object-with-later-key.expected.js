const copy = (task) => ({ ...task });
const task = { id: 1 };
task.title = "a";
console.log(Object.keys(copy(task)).join());
export {};
