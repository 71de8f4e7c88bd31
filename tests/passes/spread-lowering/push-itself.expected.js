function doubled() {
  var t_1;
  const items = [1, 2];
  var items_1 = items;
  var items_2 = items;
  var t = items_2.length;
  for (var i = 0; i < t; i++) {
    t_1 = items_2[i], items_1[items_1.length] = t_1;
  }
  return items.join();
}
console.log(doubled());
export {};
