// super.m() fails before super() has run.
(function () {
class A { m() { return 3; } }
class B extends A { constructor() { var y = super.m(); super(); this.y = y; } }
for (var i = 0; i < 2; i++) try { console.log(new B().y); } catch (e) { console.log(e.name); }
})();
