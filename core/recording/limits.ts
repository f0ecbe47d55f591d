/** docs/limits.md lists these. */
export const RECORDING_LIMITS = {
  unpackedBytes: 1_000_000_000,
  /** A message may unpack to this much whatever its packed size, and beyond it only at `unpackingRate`. */
  freelyUnpackedBytes: 200_000_000,
  unpackingRate: 1000,
  ticks: 1_000_000_000,
  entities: 1_000_000,
};
