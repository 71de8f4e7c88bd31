// Small helpers, an enum and a debug flag: clear to read, and work that an engine need not do at run time.

enum Speed {
  Standard,
  Express,
}

interface Parcel {
  grams: number;
  speed: Speed;
}

const DEBUG = false;
const GRAMS_PER_KILO = 1000;
const CENTS_PER_KILO = 4 * 100;

function clamp(value: number, low: number, high: number): number {
  if (value < low) return low;
  return value > high ? high : value;
}

function cents(parcel: Parcel): number {
  const kilos = clamp(Math.ceil(parcel.grams / GRAMS_PER_KILO), 1, 30);
  if (DEBUG) console.log("kilos", kilos);
  return kilos * CENTS_PER_KILO * (parcel.speed === Speed.Express ? 2 : 1);
}

export const total = (parcels: Parcel[]): number => {
  let sum = 0;
  for (const parcel of parcels) sum += cents(parcel);
  return sum;
};
