// No object has both methods, so they share a name. The heir's needs its own.
// with: --assume=whole-program -Os
// gone: openDoor
class Door { openDoor() { return 1; } }
class Gate extends Door { lockGate() { return 2; } }
class Lamp { lightLamp() { return 3; } }
const gate = new Gate();
console.log(gate.openDoor(), gate.lockGate(), new Lamp().lightLamp());
