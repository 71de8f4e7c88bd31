const Speed = {};
Speed.Slow = 0;
Speed, "Slow";
console.log(Speed.Slow);
export {};
