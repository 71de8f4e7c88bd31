// A closure among the parameters sees past what the body declares: a parameter, an outer variable or a global.
// with: -Os script
// gone: local
var id = (value) => value;
globalThis.e = "global";
function parameter(e, read = () => { var local = id(1); return [e, local, local]; }) {
  var e;
  return read();
}
function outer(e) {
  with ({}) e;
  return function (read = () => { var local = id(2); return [e, local, local]; }) {
    var e;
    with ({}) e;
    return read();
  };
}
function global() {
  var local = id(3);
  return [local, local, id(function (read = () => e) {
    var e;
    with ({}) e;
    return read();
  })()];
}
console.log(parameter("parameter").join(), outer("outer")().join(), global().join());
