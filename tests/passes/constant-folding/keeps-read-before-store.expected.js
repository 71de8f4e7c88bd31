const Speed = {};
const fast = () => Speed.Fast;
console.log(fast());
Speed.Fast = 2;
console.log(fast());
export {};
