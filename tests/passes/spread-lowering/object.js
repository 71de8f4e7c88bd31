// A key that is given again keeps its place.
// with: heap-analysis
// gone: ...
const finish = (task) => ({ ...task, done: true, id: task.id + 1 });
const twice = finish(finish({ id: 1, done: false, title: "a" }));
console.log(Object.entries(twice).join());
