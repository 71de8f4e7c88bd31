const Speed = {};
if (globalThis.isTuned) {
  Speed.Fast = 2;
}
console.log(Speed.Fast);
export {};
