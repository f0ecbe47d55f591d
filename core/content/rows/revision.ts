// A run's rows say by which revision of the simulation they are read. So a stored recording is simulated again, for
// "why not" and forks, as it was when it was made.

/** Goes up whenever the same inputs would give another run. */
export const SIMULATION_REVISION = 2;

/** The first revision that has each behaviour. docs/recording-format.md lists them. */
export const SINCE = {
  allCommands: 2,
  phaseMasks: 2,
  poolPatches: 2,
  salvos: 2,
  zeroAiNames: 2,
};
