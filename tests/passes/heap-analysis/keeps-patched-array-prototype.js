// A patched method sees every array that it is called on.
// with: ts-typeof-elimination
Array.prototype.push = function () {
  this[0] = "text";
};
const list = [1];
list.push(2);
console.log(typeof list[0]);
