export function watch(keys, later) {
  function trip() {
    var key = keys[i];
    if (key > 1) {
      later(function () {
        return key;
      });
    }
    key += 10;
  }
  for (var i = 0; i < keys.length; i++) {
    trip();
  }
}
const saved = [];
watch([1, 2, 3], (closure) => saved.push(closure));
console.log(saved.map((closure) => closure()).join());
