function show(items) {
  var items_1, t, head, t_1, tail;
  items_1 = items, t = items_1[0], head = t, t_1 = items_1.slice(1), tail = t_1;
  console.log(head, tail.length);
}
show([1, 2, 3]);
show([]);
export {};
