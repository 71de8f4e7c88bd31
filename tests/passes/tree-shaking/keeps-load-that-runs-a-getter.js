// The static field reads an accessor.
class Base {
  static get defaults() { console.log("read"); }
}
class Heir extends Base {
  static defaults = Base.defaults;
}
