class Mesh {
  cloneMesh() {}
}
console.log(Object.getOwnPropertyNames(Mesh.prototype).join());
export {};
