class Base {
  static set mode(value) {
    console.log("mode", value);
  }
  set size(value) {
    console.log("size", value);
  }
}
class Heir extends Base {}
Heir.mode = 1;
Heir.prototype.size = 2;
export {};
