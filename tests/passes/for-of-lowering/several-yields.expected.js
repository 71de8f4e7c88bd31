function* framed(items) {
  yield "start";
  var items_1 = items;
  for (var i = 0; i < items_1.length; i++) {
    {
      var item = items_1[i];
      yield item;
    }
  }
  yield "end";
}
function show(items) {
  var items_1 = items;
  label1: {
    {
      var item_2 = "start";
      label2: {
        var item = item_2;
        if (item === 2) break label2;
        if (item === 4) break label1;
        console.log(item);
      }
    }
    var items_2 = items_1;
    for (var i = 0; i < items_2.length; i++) {
      {
        var item_1 = items_2[i];
        {
          item_2 = item_1;
          label2: {
            item = item_2;
            if (item === 2) break label2;
            if (item === 4) break label1;
            console.log(item);
          }
        }
      }
    }
    {
      item_2 = "end";
      label2: {
        item = item_2;
        if (item === 2) break label2;
        if (item === 4) break label1;
        console.log(item);
      }
    }
  }
}
show([1, 2, 3]);
show([4, 5]);
export {};
