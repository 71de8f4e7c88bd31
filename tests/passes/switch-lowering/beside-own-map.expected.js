var cases = new Map([["k1", 0], ["k2", 1], ["k3", 2], ["k4", 3], ["k5", 4], ["k6", 5], ["k7", 6], ["k8", 7], ["k9", 8], ["k10", 9], ["k11", 10], ["k12", 11], ["k13", 12], ["k14", 13], ["k15", 14], ["k16", 15]]);
let Map_1 = class Map {};
function f(key) {
  switch (cases.get(key)) {
    case 0:
      return 1;
    case 1:
      return 2;
    case 2:
      return 3;
    case 3:
      return 4;
    case 4:
      return 5;
    case 5:
      return 6;
    case 6:
      return 7;
    case 7:
      return 8;
    case 8:
      return 9;
    case 9:
      return 10;
    case 10:
      return 11;
    case 11:
      return 12;
    case 12:
      return 13;
    case 13:
      return 14;
    case 14:
      return 15;
    case 15:
      return 16;
  }
}
console.log(f("k5"), f("k2"), Map_1.name);
export {};
