// An object with no prototype lacks even the methods that every other object has.
(function () {
  "use strict";
  var table = Object.create(null);
  console.log(typeof table.hasOwnProperty, table.hasOwnProperty ? 1 : 2, typeof table.toString);
})();
