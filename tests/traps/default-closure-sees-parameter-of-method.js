// A closure in a default sees the parameter, and not the variable of the same name.
(function () {
class A { m(a = 1, f = () => a) { var a = 7; return f(); } }
for (var o of [new A, new A]) console.log(o.m());
})();
