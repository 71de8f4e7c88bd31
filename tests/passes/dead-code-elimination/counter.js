// A number that is only counted goes.
// gone: trips
export function f(n) {
  var trips = 0;
  while (n--) {
    trips++;
    console.log(n);
  }
}
f(2);
