// The proxy has the methods of two unrelated classes, so they need different names.
// with: --assume=whole-program -Os
// gone: openDoor
class Door { openDoor() { return 1; } }
class Lamp { lightLamp() { return 2; } }
const lamp = new Lamp();
const both = new Proxy(new Door(), { get: (door, key) => door[key] ?? lamp[key] });
console.log(both.openDoor(), both.lightLamp());
