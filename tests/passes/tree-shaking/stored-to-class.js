// A class goes with the stores to it, and with the heir that reads its static field.
// gone: Texture
// gone: Video
class Texture {
  static defaults = { size: 1 };
}
Texture.fallback = null;
Texture.prototype.isTexture = true;
class Video extends Texture {
  static defaults = Texture.defaults;
}
console.log("done");
