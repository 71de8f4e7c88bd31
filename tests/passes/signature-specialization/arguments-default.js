// A default, as it is written for engines that have none.
// gone: arguments
function clamp(x) {
  var most = arguments.length > 1 && arguments[1] !== undefined ? arguments[1] : 1;
  return x < most ? x : most;
}
console.log(clamp(5), clamp(5, 3), clamp(5, undefined));
