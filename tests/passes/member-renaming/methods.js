// Methods and accessors get short names. Fields do not.
// with: --assume=whole-program
// gone: computeBounds
// gone: doubledSize
class Mesh {
  meshSize = 2;
  get doubledSize() { return this.meshSize * 2; }
  computeBounds() { return this.doubledSize; }
}
const meshes = [new Mesh()];
console.log(meshes[0].computeBounds(), meshes[1]?.computeBounds(), JSON.stringify(meshes));
