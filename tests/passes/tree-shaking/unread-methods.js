// Methods, accessors and stored members that nothing reads go, with what only they need.
// with: --assume=whole-program
// gone: cloneMesh
// gone: faceCount
// gone: encodeMesh
// gone: rewindTrack
// gone: ejectDisc
function encodeMesh(mesh) { return [mesh]; }
class Mesh {
  drawMesh() { return "drawn"; }
  cloneMesh() { return encodeMesh(this); }
  get faceCount() { return 0; }
}
function Track() { this.at = 0; }
Track.prototype.playTrack = function () { return ++this.at; };
Track.prototype.rewindTrack = function () { this.at = 0; };
function Disc() { this.speed = 1; }
Disc.prototype = { spinDisc() { return this.speed; }, ejectDisc: function () {} };
const [mesh, track, disc] = [new Mesh(), new Track(), new Disc()];
console.log(mesh.drawMesh(), track.playTrack(), disc.spinDisc());
