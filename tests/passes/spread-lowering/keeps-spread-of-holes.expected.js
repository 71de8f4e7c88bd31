function join(near, far) {
  return 3 in [...near, ...far];
}
console.log(join([1, 2], [3, , 4]));
export {};
