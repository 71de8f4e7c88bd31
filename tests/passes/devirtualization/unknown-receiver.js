// The receivers come out of a promise's callback, and the methods are found by their names.
// with: --assume=whole-program
// gone: .pointAt(
// gone: .stepTrack(
class Ray {
  origin = 3;
  pointAt(distance) { return this.origin + distance; }
}
function Track() { this.at = 0; }
Track.prototype.stepTrack = function (by) { return (this.at += by); };
Promise.resolve([new Ray(), new Track()]).then(([ray, track]) => console.log(ray instanceof Ray, ray.pointAt(2), track.stepTrack(4)));
