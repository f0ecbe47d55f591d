/** What the start screen offers: first one for each kind of user, then others. Each path is within recordings/. */
export const EXAMPLES = {
  demo: {
    purpose: 'World content',
    title: 'Alder Hollow',
    about: 'Seven formations in SQL, and one bug to find',
    path: 'demo/demo.scenario.yaml',
  },
  guards: {
    purpose: 'Your own game',
    title: 'Guards in a keep',
    about: "A game's log, with behaviour trees, a level and a bug",
    path: 'guards',
  },
  report: {
    purpose: 'QA',
    title: 'A bug report',
    about: 'A clip that opens at its note, ready to search and replay',
    path: 'bug-report/elder.spoor',
  },
  ground: {
    purpose: 'Map heights',
    title: "The hollow's ground",
    about: 'Heights, slopes, profiles, routes and sight',
    path: 'demo/hollow.aimesh_ngrid.gz',
  },
  camp: {
    purpose: undefined,
    title: 'The bandit camp',
    about: 'A pull: aggro, EventAI and leashes',
    path: 'camp/camp.scenario.yaml',
  },
  skirmish: {
    purpose: undefined,
    title: 'Skirmish at the ford',
    about: 'Two armies, run by Lua modules',
    path: 'skirmish/skirmish.scenario.yaml',
  },
};
export type ExampleName = keyof typeof EXAMPLES;
export const EXAMPLE_NAMES = Object.keys(EXAMPLES) as ExampleName[];
