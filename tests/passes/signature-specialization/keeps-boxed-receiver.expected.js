(function () {
  function kind() {
    return typeof this;
  }
  console.log(kind.call(1));
})();
