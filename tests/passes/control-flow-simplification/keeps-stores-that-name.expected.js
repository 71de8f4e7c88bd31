export function f(ok) {
  if (ok) {
    var pick = () => 1;
  } else {
    pick = () => 2;
  }
  return pick.name;
}
console.log(f(true));
