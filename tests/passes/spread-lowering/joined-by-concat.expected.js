function join(near, far) {
  return near.concat(far, [[5, 6]]).length;
}
console.log(join([1, 2], [3]), join([], [[4, 4]]));
export {};
