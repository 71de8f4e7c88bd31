function clamp(x, given) {
  var most = given !== void 0 ? given : 1;
  return x < most ? x : most;
}
console.log(clamp(5), clamp(5, 3), clamp(5, void 0));
export {};
