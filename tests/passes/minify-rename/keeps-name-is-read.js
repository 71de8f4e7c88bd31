// A function's name is read.
// with: -Os script
(function () {
  function helper() {}
  console.log(helper.name);
})();
