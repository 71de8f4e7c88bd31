// An instance has the prototype that its constructor had when it was made.
(function () {
  "use strict";
  function Item(size) { this.size = size; }
  Item.prototype = { age: "old" };
  const kept = [];
  Promise.resolve(2).then((n) => {
    var item = new Item(n | 0);
    Item.prototype = { age: "new" };
    if (item.size > 1) kept.push(item);
    console.log(kept[0].age);
  });
})();
