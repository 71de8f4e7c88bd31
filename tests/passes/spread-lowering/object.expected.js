const finish = (task) => {
  var task_1, t, t_1, t_2, t_3, t_4;
  return task_1 = task, t = void 0, t_1 = void 0, t_2 = task_1.title, t_3 = true, t_4 = task.id + 1, { id: t_4, done: t_3, title: t_2 };
};
const twice = finish(finish({ id: 1, done: false, title: "a" }));
console.log(Object.entries(twice).join());
export {};
