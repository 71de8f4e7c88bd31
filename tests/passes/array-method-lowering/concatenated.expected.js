function extended(list, item) {
  return list.concat([item]);
}
console.log(extended([1, 2], 3).join());
export {};
