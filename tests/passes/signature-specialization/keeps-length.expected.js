function clamp(x) {
  var most = arguments.length > 1 && arguments[1] !== void 0 ? arguments[1] : 1;
  return x < most ? x : most;
}
console.log(clamp(5), clamp.length);
export {};
