export var Sum;
Sum = class {
  constructor(total) {
    this.total = total;
  }
  add(other) {
    return new Sum(this.total + other.total);
  }
};
var proto = Sum.prototype;
var known = Object.getOwnPropertyDescriptor(proto, "add").value;
export function walk(count) {
  var descriptor, self, sum_2, other, sum_3;
  if (typeof count === "number" && proto && Object.getPrototypeOf(proto) === Object.prototype && !("total" in proto) && (descriptor = Object.getOwnPropertyDescriptor(proto, "add")) && descriptor.value === known) {
    {
      {
        var t_5 = 0;
        var self_3 = { total: void 0 };
        var total_2 = 0;
        label1: {
          self_3.total = 0;
          void 0;
          break label1;
        }
        var sum_1 = { total: self_3.total };
        for (var i = 0; i < count; i++) {
          var i_1 = i;
          var self_1 = { total: void 0 };
          var total = i;
          label1: {
            self_1.total = i;
            void 0;
            break label1;
          }
          var t = { total: self_1.total };
          var t_1 = self = sum_2 = sum_1;
          var t_2 = other = t;
          var t_4 = sum_1.total + t.total;
          var self_2 = { total: void 0 };
          var total_1 = t_4;
          label1: {
            self_2.total = t_4;
            void 0;
            break label1;
          }
          var t_3 = { total: self_2.total };
          sum_1 = (sum_1, t, t_3);
        }
      }
      return sum_3 = sum_1, { __proto__: proto, total: sum_1.total };
    }
  } else {
    var sum = new Sum(0);
    for (i = 0; i < count; i++) {
      sum = sum.add(new Sum(i));
    }
    return sum;
  }
}
console.log(walk(3).total);
