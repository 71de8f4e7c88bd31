(function () {
  var state = { count: 0 };
  with (state) {
    count = "none";
  }
  console.log(typeof state.count);
})();
