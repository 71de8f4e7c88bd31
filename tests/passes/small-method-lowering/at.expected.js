const last = (items) => {
  var items_1;
  return items_1 = items, items_1[items_1.length - 1];
};
console.log(last([1, 2]), void 0);
export {};
