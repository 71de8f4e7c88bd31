// The function runs once before the member is stored.
// with: heap-analysis
const Speed = {};
const fast = () => Speed.Fast;
console.log(fast());
Speed.Fast = 2;
console.log(fast());
