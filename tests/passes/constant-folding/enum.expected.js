var Speed;
(function (Speed) {
  Speed[Speed.Slow = 1] = "Slow";
  Speed[Speed.Fast = 2] = "Fast";
})(Speed || (Speed = {}));
export const isFast = (speed) => speed === (Speed.Fast, 2);
console.log(isFast(2), isFast(1));
