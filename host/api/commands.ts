// All that the window can be told to do. The menus, the palette, the keys and the list of shortcuts read this one table.

interface CommandInfo {
  title: string;
  /** `Ctrl` is Cmd on a Mac. A sign stands for whichever keys type it. */
  keys?: string;
}

const MENUS = {
  File: {
    open: { title: 'Open…', keys: 'Ctrl+O' },
    openFolder: { title: 'Open a folder…' },
    database: { title: 'Open a database…' },
    listen: { title: 'Listen to a game…' },
    inputs: { title: 'Add, remove or reorder inputs…' },
    patch: { title: 'Review a patch…' },
    review: { title: 'Review the change since a git commit…' },
    readAgain: { title: 'Read the trace another way…' },
    save: { title: 'Save the recording as…', keys: 'Ctrl+S' },
    report: { title: 'Save a report…' },
    clip: { title: 'Save a clip around the playhead…' },
    exportStates: { title: 'Export states as CSV…' },
    exportStateLines: { title: 'Export states as JSON Lines…' },
    exportEvents: { title: 'Export events as CSV…' },
    exportEventLines: { title: 'Export events as JSON Lines…' },
    savePicture: { title: 'Save the view as PNG' },
    exportHeights: { title: 'Export heights as GeoTIFF…' },
    close: { title: 'Close what is open' },
    recover: { title: 'Show unsaved work from earlier' },
  },
  Edit: {
    undo: { title: 'Undo', keys: 'Ctrl+Z' },
    redo: { title: 'Redo', keys: 'Ctrl+Shift+Z' },
    edit: { title: 'Edit spawns and paths', keys: 'M' },
    deletePicked: { title: 'Delete the selected spawns and points', keys: 'Delete' },
    compareWithOriginal: { title: 'Compare with the original' },
    restoreNote: { title: 'Bring back the last deleted note' },
  },
  Run: {
    run: { title: 'Run again, for longer or with another seed…' },
    nextSeed: { title: 'Run with the next seed' },
    otherRules: { title: 'Run under the other rules' },
    provoke: { title: 'Provoke each pack, patrol and link' },
    intervene: { title: 'Intervene on the selection', keys: 'I' },
    propose: { title: 'Propose a spawn and path for the selection' },
    compare: { title: 'Compare with another run…' },
    compareWithContent: { title: "Simulate this trace's content, and compare" },
    compareGround: { title: 'Show the difference from another ground…' },
  },
  Go: {
    goTo: { title: 'Go to a guid, name or coordinate', keys: 'Ctrl+K' },
    search: { title: 'Search', keys: 'Ctrl+F' },
    nextMatch: { title: 'Next match', keys: 'N' },
    previousMatch: { title: 'Previous match', keys: 'Shift+N' },
    nextDecision: { title: 'Next decision', keys: '.' },
    previousDecision: { title: 'Previous decision', keys: ',' },
    nextEvent: { title: 'Next event, routine ones too', keys: '>' },
    previousEvent: { title: 'Previous event, routine ones too', keys: '<' },
    bookmark: { title: 'Add a bookmark', keys: 'B' },
    nextFinding: { title: 'Next finding', keys: 'G' },
    previousFinding: { title: 'Previous finding', keys: 'Shift+G' },
    deselect: { title: 'Deselect', keys: 'Escape' },
  },
  Play: {
    toggle: { title: 'Play or pause', keys: 'Space' },
    backwards: { title: 'Play backwards', keys: 'J' },
    pause: { title: 'Pause', keys: 'K' },
    forwards: { title: 'Play forwards', keys: 'L' },
    stepBack: { title: 'One tick back', keys: 'Left' },
    step: { title: 'One tick on', keys: 'Right' },
    secondBack: { title: 'One second back', keys: 'Shift+Left' },
    second: { title: 'One second on', keys: 'Shift+Right' },
    start: { title: 'First tick', keys: 'Home' },
    end: { title: 'Last tick', keys: 'End' },
    slower: { title: 'Slower', keys: '[' },
    faster: { title: 'Faster', keys: ']' },
  },
  Camera: {
    frame: { title: 'Frame the selection, or everything', keys: 'F' },
    orbit: { title: 'Orbit', keys: '1' },
    top: { title: 'Top-down', keys: '2' },
    follow: { title: 'Follow the selection', keys: '3' },
    nearer: { title: 'Move nearer', keys: '=' },
    further: { title: 'Move further away', keys: '-' },
    turnLeft: { title: 'Turn left', keys: 'Q' },
    turnRight: { title: 'Turn right', keys: 'E' },
    panUp: { title: 'Pan ahead', keys: 'Ctrl+Up' },
    panDown: { title: 'Pan back', keys: 'Ctrl+Down' },
    panLeft: { title: 'Pan left', keys: 'Ctrl+Left' },
    panRight: { title: 'Pan right', keys: 'Ctrl+Right' },
  },
  Tools: {
    inspect: { title: 'Inspect', keys: 'V' },
    profile: { title: 'Height profile', keys: 'H' },
    route: { title: 'Route', keys: 'R' },
    sight: { title: 'Sight', keys: 'T' },
    pickCentre: { title: 'Use the tool at the middle of the view', keys: 'P' },
  },
  View: {
    timeline: { title: 'Show the timeline', keys: 'Ctrl+1' },
    events: { title: 'Show the events', keys: 'Ctrl+2' },
    findings: { title: 'Show the findings', keys: 'Ctrl+3' },
    notes: { title: 'Show the notes', keys: 'Ctrl+4' },
    changes: { title: 'Show the changes', keys: 'Ctrl+5' },
    notices: { title: 'Show the notices', keys: 'Ctrl+6' },
    states: { title: 'Show the states and their transitions' },
    sweep: { title: 'Show the sweep' },
    why: { title: 'Show why', keys: 'Y' },
    whyNot: { title: 'Show why not', keys: 'Shift+Y' },
    state: { title: "Show the selection's state" },
    source: { title: "Show the selection's source" },
    sideBySide: { title: 'Side by side' },
    lightTheme: { title: 'Light theme' },
    darkTheme: { title: 'Dark theme' },
    systemTheme: { title: "The system's theme" },
  },
  Help: {
    palette: { title: 'All commands', keys: 'Ctrl+Shift+P' },
    shortcuts: { title: 'Keyboard shortcuts', keys: '?' },
  },
} satisfies Record<string, Record<string, CommandInfo>>;

type Menus = typeof MENUS;
export type CommandName = { [Menu in keyof Menus]: keyof Menus[Menu] }[keyof Menus];
type NamedCommand = CommandInfo & { name: CommandName; menu: string };

export const COMMANDS: NamedCommand[] = Object.entries(MENUS).flatMap(([menu, commands]) =>
  Object.entries<CommandInfo>(commands).map(([name, info]) => ({ ...info, menu, name: name as CommandName })),
);
