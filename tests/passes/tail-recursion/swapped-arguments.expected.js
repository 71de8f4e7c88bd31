export function gcd(a, b) {
  for (;;) {
    {
      if (b === 0) {
        return a;
      } else {
        {
          var b_1 = b;
          var t = a % b;
          a = b_1;
          b = t;
          continue;
        }
      }
    }
  }
}
console.log(gcd(84, 36));
