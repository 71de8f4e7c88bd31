export function mix(hash) {
  var i = 0;
  {
    {
      hash = hash * 31 + i | 0;
    }
    i = 1;
    {
      hash = hash * 31 + i | 0;
    }
    i = 2;
    {
      hash = hash * 31 + i | 0;
    }
    i = 3;
    {
      hash = hash * 31 + i | 0;
    }
    i = 4;
    {
      hash = hash * 31 + i | 0;
    }
    i = 5;
    {
      hash = hash * 31 + i | 0;
    }
    i = 6;
    {
      hash = hash * 31 + i | 0;
    }
    i = 7;
    {
      hash = hash * 31 + i | 0;
    }
    i = 8;
    {
      hash = hash * 31 + i | 0;
    }
    i = 9;
    {
      hash = hash * 31 + i | 0;
    }
    i = 10;
  }
  return hash;
}
let hash = 0;
for (let round = 0; round < 1000; round++) {
  hash = mix(hash);
}
console.log(hash);
