export function mix(hash) {
  for (var i = 0; i < 10; i++) {
    hash = hash * 31 + i | 0;
  }
  return hash;
}
let hash = 0;
for (let round = 0; round < 100; round++) {
  hash = mix(hash);
}
console.log(hash);
