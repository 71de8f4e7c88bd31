// Breaks the promise: only the page's HTML names `addParcel`, and Alpine calls it.
import Alpine from "alpinejs";

class Van {
  parcels = 0;
  addParcel() {
    this.parcels++;
  }
}

Alpine.data("van", () => ({ van: new Van() }));
Alpine.start();
