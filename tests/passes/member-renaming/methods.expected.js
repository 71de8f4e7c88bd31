class Mesh {
  meshSize = 2;
  get t$() {
    return this.meshSize * 2;
  }
  e$() {
    return this.t$;
  }
}
const meshes = [new Mesh()];
console.log(meshes[0].e$(), meshes[1]?.e$(), JSON.stringify(meshes));
export {};
