function f(box) {
  function set(target) {
    "use strict";
    target.x = 1;
  }
  set(box);
}
try {
  f(Object.freeze({}));
} catch (error) {
  console.log(error.name);
}
console.log("done");
