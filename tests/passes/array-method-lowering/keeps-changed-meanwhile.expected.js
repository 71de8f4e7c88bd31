function extended(list) {
  return list.slice().concat([list.pop()]);
}
console.log(extended([1, 2]).join());
export {};
