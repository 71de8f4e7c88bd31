function apply(callback) {
  apply.calls = (apply.calls | 0) + 1;
  return callback(apply.calls);
}
console.log(apply((n) => n), apply((n) => -n));
export {};
