// The field is not there yet, so the parent's getter runs.
class Base {
  static get limit() { console.log("asked"); return 1; }
}
class Heir extends Base {
  static early = Heir.limit;
  static limit = 2;
}
