class Mesh {
  drawMesh() {
    return "drawn";
  }
}
function Track() {
  this.at = 0;
}
Track.prototype.playTrack = function () {
  return ++this.at;
};
function Disc() {
  this.speed = 1;
}
Disc.prototype = {
  spinDisc() {
    return this.speed;
  }
};
const [mesh, track, disc] = [new Mesh(), new Track(), new Disc()];
console.log(mesh.drawMesh(), track.playTrack(), disc.spinDisc());
export {};
