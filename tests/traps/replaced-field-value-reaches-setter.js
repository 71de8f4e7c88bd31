// A value that a constructor replaces at once has still been handed to a setter.
(function () {
  "use strict";
  var counter = { count: 1 };
  class Watched {
    set slot(value) { if (value) value.count = 2; }
    constructor() { this.slot = counter; this.slot = 0; }
  }
  new Watched();
  console.log(counter.count);
})();
