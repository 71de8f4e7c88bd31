function run(limits) {
  var i = 0;
  for (var t = limits.count; i < 2; i++) {
    console.log(i + t);
  }
}
var limits = { count: 3 };
limits.count++;
run(limits);
export {};
