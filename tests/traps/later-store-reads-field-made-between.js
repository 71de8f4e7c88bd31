// A constructor's second store to a field may read a field that was made after the first.
(function () {
  "use strict";
  class Direct { constructor(size) { this.first = 0; this.second = size; this.first = this.second; } }
  function Called(size) { this.first = 0; this.second = size; this.first = secondOf(this); }
  function secondOf(pair) { return pair.second; }
  var made = [];
  for (var i = 0; i < 9; i++) made.push(new Direct(i), new Called(i));
  console.log(made.map((pair) => pair.first).join());
})();
