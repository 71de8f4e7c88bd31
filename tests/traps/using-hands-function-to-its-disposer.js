// A function held by `using` is also the receiver of its disposal, which can call it with other arguments.
Function.prototype[Symbol.dispose] = function () { console.log(this.name, this(5)); };
function main() {
  { using f = function (a) { return a; }; console.log(f(1)); }
}
main();
