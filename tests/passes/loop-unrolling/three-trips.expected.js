export function f(m) {
  var sum = 0;
  var k = 0;
  {
    {
      sum += m[0];
    }
    k = 1;
    {
      sum += m[1];
    }
    k = 2;
    {
      sum += m[2];
    }
    k = 3;
  }
  return sum;
}
console.log(f([1, 2, 3]));
