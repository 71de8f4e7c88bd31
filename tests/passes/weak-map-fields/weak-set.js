// A `WeakSet` becomes a mark on its members, which the other objects lack.
// with: heap-analysis let-to-var
// gone: visited.add
// gone: visited.has
const visited = new WeakSet();
function Room(name) { this.name = name; }
const hall = new Room("hall"), attic = new Room("attic");
visited.add(hall);
console.log(hall.name, visited.has(hall), attic.name, visited.has(attic));
