export class Vec {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  add(other) {
    return new Vec(this.x + other.x, this.y + other.y);
  }
}
var proto = Vec.prototype;
var known = Object.getOwnPropertyDescriptor(proto, "add").value;
export function walk(count) {
  var descriptor, self, sum_2, other, sum_3;
  if (typeof count === "number" && proto && Object.getPrototypeOf(proto) === Object.prototype && !("x" in proto) && !("y" in proto) && (descriptor = Object.getOwnPropertyDescriptor(proto, "add")) && descriptor.value === known) {
    {
      {
        var t_7 = 0;
        var t_8 = 0;
        var self_3 = { x: void 0, y: void 0 };
        var x_2 = 0;
        var y_2 = 0;
        label1: {
          self_3.x = 0;
          self_3.y = 0;
          void 0;
          break label1;
        }
        var sum_1 = { x: self_3.x, y: self_3.y };
        for (var i = 0; i < count; i++) {
          var i_1 = i;
          var t_1 = 1;
          var self_1 = { x: void 0, y: void 0 };
          var x = i;
          var y = 1;
          label1: {
            self_1.x = i;
            self_1.y = 1;
            void 0;
            break label1;
          }
          var t = { x: self_1.x, y: self_1.y };
          var t_2 = self = sum_2 = sum_1;
          var t_3 = other = t;
          var t_5 = sum_1.x + t.x;
          var t_6 = sum_1.y + t.y;
          var self_2 = { x: void 0, y: void 0 };
          var x_1 = t_5;
          var y_1 = t_6;
          label1: {
            self_2.x = t_5;
            self_2.y = t_6;
            void 0;
            break label1;
          }
          var t_4 = { x: self_2.x, y: self_2.y };
          sum_1 = (sum_1, t, t_4);
        }
      }
      return sum_3 = sum_1, { __proto__: proto, x: sum_1.x, y: sum_1.y };
    }
  } else {
    var sum = new Vec(0, 0);
    for (i = 0; i < count; i++) {
      sum = sum.add(new Vec(i, 1));
    }
    return sum;
  }
}
var show = () => console.log(JSON.stringify(walk(3)), walk(3) instanceof Vec);
var patch = (key, descriptor) => (0, eval)("Object.defineProperty")(Vec.prototype, key, descriptor);
show();
patch("y", {
  set(y) {
    console.log("y", y);
  },
  configurable: true
});
show();
patch("y", { value: 0, writable: true });
patch("add", {
  get() {
    console.log("add", this.x);
    return (other) => other;
  }
});
show();
