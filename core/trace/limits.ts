/** docs/limits.md lists these. */
export const TRACE_LIMITS = {
  lineLength: 1_000_000,
  idLength: 200,
  /** At one time, and in all for those that are not transients. */
  entities: 100_000,
  ids: 5_000_000,
  fields: 300,
  /** Of all behaviour trees together. */
  nodes: 2000,
  files: 10_000,
  /** Of an event, candidates or shapes. Other fields become columns, and have less. */
  depth: 100,
  /** Different texts in one field. Every block lists them all. */
  labels: 2000,
  labelLength: 200,
  /** Of one packet of a capture. */
  packetFields: 1_000_000,
  linesPerTick: 1_000_000,
  ticks: 2_000_000,
  /** One that is no transient takes room at every tick, present or not. */
  entityTicks: 2_000_000_000,
};
