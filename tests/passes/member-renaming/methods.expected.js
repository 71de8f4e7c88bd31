class Mesh {
  meshSize = 2;
  get e$() {
    return this.meshSize * 2;
  }
  t$() {
    return this.e$;
  }
}
const meshes = [new Mesh()];
console.log(meshes[0].t$(), meshes[1]?.t$(), JSON.stringify(meshes));
export {};
