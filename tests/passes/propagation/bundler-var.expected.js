(() => {
  function scale(n) {
    return n * 3;
  }
  function all(list) {
    return list.map(scale);
  }
  var RATE = 3;
  console.log(all([1, 2]));
})();
