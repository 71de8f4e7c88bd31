// A `Map` of the file's own does not hide the standard one.
// with: --tune=jitless
// gone: case "k9"
class Map {}
function f(key) {
  switch (key) {
    case "k1":
      return 1;
    case "k2":
      return 2;
    case "k3":
      return 3;
    case "k4":
      return 4;
    case "k5":
      return 5;
    case "k6":
      return 6;
    case "k7":
      return 7;
    case "k8":
      return 8;
    case "k9":
      return 9;
    case "k10":
      return 10;
    case "k11":
      return 11;
    case "k12":
      return 12;
    case "k13":
      return 13;
    case "k14":
      return 14;
    case "k15":
      return 15;
    case "k16":
      return 16;
  }
}
console.log(f("k5"), f("k2"), Map.name);
