// `super` in a method of a literal looks in the literal's prototype, whatever the receiver is.
(function () {
  "use strict";
  var parent = { size() { return 1; } }, child = { measure() { return super.size(); } };
  Object.setPrototypeOf(child, parent);
  var measure = child.measure;
  console.log(measure());
})();
