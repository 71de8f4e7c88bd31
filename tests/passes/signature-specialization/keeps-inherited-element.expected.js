Object.prototype[2] = "inherited";
function third() {
  return arguments.length > 1 ? arguments[2] : void 0;
}
const found = third(1, 2);
delete Object.prototype[2];
console.log(found);
export {};
