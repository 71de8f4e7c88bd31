var visited = new WeakSet();
function Room(name) {
  this.name = name;
}
var hall = new Room("hall");
var attic = new Room("attic");
hall["#visited"] = true;
console.log(hall.name, hall["#visited"] !== void 0, attic.name, attic["#visited"] !== void 0);
export {};
