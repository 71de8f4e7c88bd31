function stepTrack(self, by) {
  return self.at += by;
}
function pointAt(self, distance) {
  return self.origin + distance;
}
class Ray {
  origin = 3;
  pointAt(distance) {}
}
function Track() {
  this.at = 0;
}
Track.prototype.stepTrack = function (by) {};
Promise.resolve([new Ray(), new Track()]).then(([ray, track]) => console.log(ray instanceof Ray, pointAt(ray, 2), stepTrack(track, 4)));
export {};
