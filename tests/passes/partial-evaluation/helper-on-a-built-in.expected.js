if ((Object.getOwnPropertyDescriptor(Object, "mix") || { writable: Object.isExtensible(Object) }).writable) {
  (function () {
    var step, made;
    Object.mix = (step = function (to, from) {
      {
        {
          var name = "area";
          {
            to.area = (void 0, made);
          }
        }
      }
    }, function (to, from) {
      for (var name in from) {
        to[name] = from[name];
      }
    });
    function Disc(radius) {
      this.radius = radius;
    }
    var to = Disc.prototype;
    var from = { area: (void 0, made = function area() {
      return 3 * this.radius * this.radius;
    }) };
    label1: {
      {
        {
          var name = "area";
          {
            to.area = (void 0, made);
          }
        }
      }
      var t = void 0;
      break label1;
    }
    void 0, void 0;
    for (var i = 0; i < 3; i++) {
      console.log(new Disc(i).area());
    }
  })();
} else {
  (function () {
    Object.mix = function (to, from) {
      for (var name in from) {
        to[name] = from[name];
      }
    };
    function Disc(radius) {
      this.radius = radius;
    }
    Object.mix(Disc.prototype, {
      area: function () {
        return 3 * this.radius * this.radius;
      }
    });
    for (var i = 0; i < 3; i++) {
      console.log(new Disc(i).area());
    }
  })();
}
