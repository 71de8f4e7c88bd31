var apply = function (callback) {
  return callback(1);
};
console.log(apply((n) => n));
apply = () => "replaced";
console.log(apply((n) => -n));
export {};
