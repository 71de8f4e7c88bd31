// Nothing reads the names of this enum by number.
// with: heap-analysis
// gone: = "Slow"
const Speed = {};
Speed.Slow = 0;
Speed[0] = "Slow";
console.log(Speed.Slow);
