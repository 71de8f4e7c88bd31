function bump(options) {
  return ++options.count;
}
const shared = { count: 1 };
console.log(bump({ count: 5 }), bump(shared), shared.count);
export {};
