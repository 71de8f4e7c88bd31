Array.prototype.push = function (value) {
  console.log("push", value);
};
export function f() {
  const row = [];
  row.push(1);
  return row;
}
console.log(f().length);
