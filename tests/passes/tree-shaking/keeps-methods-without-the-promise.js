// Other code may call any method.
class Mesh {
  cloneMesh() {}
}
console.log(Object.getOwnPropertyNames(Mesh.prototype).join());
