// Node refuses this name as a quoted class member, so it must stay computed.
class Odd {
  ["#constructor"] = 1;
  static ["#constructor"] = 2;
}
console.log(Object.keys(new Odd()).join(), Object.keys(Odd).join());
