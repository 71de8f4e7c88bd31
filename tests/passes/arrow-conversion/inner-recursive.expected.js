export function powers(base) {
  var power = (n) => n === 0 ? 1 : base * power(n - 1);
  return power(2) + power(3);
}
console.log(powers(2), powers(3));
