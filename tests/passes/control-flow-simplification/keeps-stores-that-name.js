// Each store gives its function a name.
export function f(ok) {
  var pick;
  if (ok) pick = () => 1;
  else pick = () => 2;
  return pick.name;
}
console.log(f(true));
