import { existsSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError, Option } from 'commander';
import * as z from 'zod';
import { DEFAULT_FIRST_GUID } from '../../core/analysis/propose/sql.ts';
import { MAX_MATCHES } from '../../core/analysis/search/find.ts';
import { ExpressionError } from '../../core/analysis/search/syntax.ts';
import { InputError } from '../../core/base/errors.ts';
import { didYouMean } from '../../core/base/text.ts';
import { TEAMS } from '../../core/ground/navgrid/pathing.ts';
import { DEFAULT_LIVE_PORT } from '../../core/trace/options.ts';
import { version } from '../../package.json';
import { codeOf } from '../files/file-errors.ts';
import { cleanUpOnSignals } from '../files/temporary.ts';
import { useEncoding } from '../files/text.ts';
import { check } from './check-command.ts';
import { withCheckOptions } from './check-options.ts';
import { chosenColumn, compareCommand } from './compare-command.ts';
import { rows } from './content-commands.ts';
import { diffCommand } from './diff-command.ts';
import { exportCommand } from './export-command.ts';
import { findCommand } from './find-command.ts';
import { diffGround, path, probe } from './ground-commands.ts';
import { withGroundOptions } from './ground-options.ts';
import { clipCommand, reportCommand } from './hand-off-commands.ts';
import { info } from './info-command.ts';
import { open } from './open-command.ts';
import {
  assignment,
  nonNegative,
  numberIn,
  repeated,
  spot,
  wholeNumber,
  withCodeOption,
  withPatchOptions,
  withRunOptions,
} from './options.ts';
import { proposeCommand } from './propose-command.ts';
import { onRecording } from './read-recording.ts';
import { state, verify } from './recording-commands.ts';
import { recoverCommand } from './recover-command.ts';
import { fork, run } from './run-commands.ts';
import { shard, sweepCommand } from './sweep-command.ts';
import { warn } from './terminal.ts';
import { importCommand, listenCommand, withTraceOptions } from './trace-commands.ts';
import { why } from './why-command.ts';

const BAD_INPUT = 2;
const MAX_PORT = 65_535;
const GROUND_EXPORTS = ['layer', 'heights'];
const threadCount = numberIn(z.int().min(1).max(1024));

const program = new Command('spoor')
  .description('A time-travel debugger for game AI. Without a command, opens the inputs in the application.')
  .version(version)
  .enablePositionalOptions()
  .helpCommand(true)
  .exitOverride();

const command = (usage: string, description: string): Command =>
  program.command(usage).description(description).option('--json', 'print JSON');

withGroundOptions(withPatchOptions(withRunOptions(program)))
  .argument(
    '[inputs...]',
    'SQL, table exports, a mysql:// address, ground, a scenario, a trace, a recording, or two to compare',
  )
  .option('--browser', 'serve the application on loopback instead of opening a window')
  .option('--port <P>', 'the port for --browser; 0 is any free one', wholeNumber(MAX_PORT), 0)
  .action(open)
  .hook('preAction', (_, action) => {
    const [word] = program.args;
    if (action !== program || !/^[a-z]+$/.test(word ?? '') || existsSync(word)) return;
    const names = program.commands.map((each) => each.name());
    throw new InputError(`"${word}" is neither a command nor a file${didYouMean(word, names)}`);
  });

withGroundOptions(
  withPatchOptions(withRunOptions(command('run <inputs...>', 'simulate the inputs and write a recording'))),
)
  .requiredOption('-o, --output <file>', 'the recording to write')
  .action(run);

const groundCommand = (usage: string, description: string): Command =>
  withGroundOptions(command(usage, description)).option(
    '--map <M>',
    'the map, when the tiles have several',
    wholeNumber(),
  );

const withGait = (walking: Command): Command =>
  walking
    .option(
      '--climb <C>',
      'the highest step that a walker takes, on heights or a level (default: 0.4 m)',
      nonNegative,
    )
    .option('--slope <degrees>', 'the steepest slope (default: 45)', nonNegative);

groundCommand(
  'diff-ground <ground...>',
  'say where two grounds differ in height, or a mesh from its surface; exits 1 if they do',
)
  .option('--against <ground>', "the other ground (default: the first's own meshes)", repeated(String))
  .option('--within <D>', 'the difference that is none', nonNegative, 0)
  .action(diffGround);

groundCommand('info <inputs...>', 'describe a recording, content or ground').action(info);

const checking = (usage: string, description: string, without?: 'seed'): Command =>
  withCodeOption(withCheckOptions(withPatchOptions(withRunOptions(command(usage, description), without))));
withGait(
  withGroundOptions(
    checking(
      'check <inputs...>',
      'find mistakes in content, in its run with --seconds, in a recording, or in heights alone; exits 1 on an error',
    ),
  ),
)
  .option('--provoke', 'pull, kill, wipe and walk each pack, patrol and link, as a player would')
  .option('--markdown [file.md]', 'print Markdown for a pull request, or write it with a picture beside it')
  .addOption(new Option('--sarif', 'print SARIF, for code review tools').conflicts('json'))
  .action(check);
checking('sweep <inputs...>', 'check many seeds on all cores; exits 1 on an error', 'seed')
  .option('--seeds <list>', "such as 1-100 or 3,7 (default: the scenario's, or 1-20)")
  .option('--shard <i/n>', 'run only part i of n', shard)
  .option('--threads <N>', 'how many at once (default: one for each core)', threadCount)
  .action(sweepCommand);
command('find <recording> <expression>', 'list who matches an expression, and when')
  .option('--limit <N>', 'how many matches to list', wholeNumber(MAX_MATCHES), 100)
  .action(onRecording(findCommand));
const forkCommand = command('fork <recording>', 'simulate a recording again with changes, into a new one');
withCodeOption(withRunOptions(forkCommand, 'map'))
  .requiredOption('-o, --output <file>', 'the recording to write')
  .option('--tick <N>', 'when the changes apply (default: 0)', wholeNumber())
  .addOption(new Option('--at <S>', 'the same, in seconds').argParser(nonNegative).conflicts('tick'))
  .option('--kill <who>', 'a guid, an actor, or group:ID', repeated(String))
  .option('--pull <who>', 'start a fight with it', repeated(String))
  .option('--edit <row>', 'a row by table and key, such as waypoint_path/2/4')
  .option('--set <column=value>', 'a new value in that row', repeated(assignment))
  .option('--module <name=file>', 'replace a Lua module with the text of a file', repeated(assignment))
  .option(
    '--do <intervention>',
    'any intervention of a scenario, such as "damage: 42, percent: 50"',
    repeated(String),
  )
  .action(onRecording(fork));
withTraceOptions(
  withCodeOption(
    command('diff <a> <b>', 'say where two recordings or traces first differ at all; exits 1 if they do'),
  ),
).action(diffCommand);
withTraceOptions(
  withRunOptions(
    command(
      'compare <a> <b>',
      'say where two recordings, traces, captures or scenarios really differ; exits 1 if they do',
    ),
    'map',
  ),
)
  .option(
    '--within <D>',
    "the distance that is no difference, in the first's unit (default: a yard)",
    nonNegative,
  )
  .option('--within-seconds <S>', 'the time that is none (default: 1)', nonNegative)
  .option('--also <column[=D]>', 'compare a column too, to within D', repeated(chosenColumn))
  .option('--with <input>', 'content or ground, for each side that is no recording', repeated(String))
  .option('--report <file>', 'write the differences as one HTML file too')
  .option('--limit <N>', 'how many differences to list', wholeNumber(), 30)
  .action(compareCommand);

withTraceOptions(
  command('propose <capture>', 'propose the spawns and paths of what a capture has seen, as SQL'),
)
  .option('--entity <id>', 'a creature, with those who walk with it (default: all)', repeated(String))
  .option('--with <input>', 'content to pair them with, or ground to try the rows on', repeated(String))
  .option('--guid <N>', `the first new guid (default: ${DEFAULT_FIRST_GUID})`, wholeNumber())
  .option('-o, --output <file>', 'the SQL file to write')
  .action(proposeCommand);

groundCommand('probe <ground...>', 'print the height and all else that the ground has at a place')
  .requiredOption('--at <A,B>', 'the two horizontal coordinates; a third number picks a floor', spot)
  .action(probe);

withGait(groundCommand('path <ground...>', 'find a route; exits 1 if it is not complete'))
  .option('--from <A,B>', 'the start; a third number picks a floor', spot)
  .option('--to <A,B>', 'the goal', spot)
  .addOption(new Option('--queries <file>', 'a Moving AI .scen file').conflicts(['from', 'to']))
  .addOption(new Option('--team <T>', 'whose gates are open').choices(TEAMS).default('none'))
  .option('--radius <R>', "the body's radius, on a grid or a level (default: 0, or 0.4 m)", nonNegative)
  .option('--height <H>', 'its height, on a level (default: 1.8 m)', nonNegative)
  .action(path);

withTraceOptions(
  command(
    'import <trace> [inputs...]',
    "make a recording of a game's logs or a packet capture, with its content, ground or level",
  ),
)
  .requiredOption('-o, --output <file>', 'the recording to write')
  .action(importCommand);

withTraceOptions(
  command('listen [ground...]', 'record the trace that a running game sends over TCP or WebSocket'),
)
  .requiredOption('-o, --output <file>', 'the recording to write')
  .option('--port <P>', '0 is any free one', wholeNumber(MAX_PORT), DEFAULT_LIVE_PORT)
  .option('--host <address>', 'where to listen; whoever reaches it can send (default: loopback)')
  .option('--origin <url>', "a web origin that may connect, besides this machine's own", repeated(String))
  .option('--stay', 'go on listening when the last sender has left')
  .action(listenCommand);

groundCommand(
  'export <inputs...>',
  "write a recording's states or events as a table, its changes as SQL, or ground as PNG, GeoTIFF, RAW or .aimesh_ngrid",
)
  .requiredOption(
    '-o, --output <file>',
    'a .csv, .jsonl or .sql file; for ground, a .png, .tif, .raw, .r16 or .aimesh_ngrid file',
  )
  .addOption(
    new Option('--states', 'every entity at every tick, as a trace').conflicts(['events', ...GROUND_EXPORTS]),
  )
  .addOption(new Option('--events', 'every event, with its cause and source').conflicts(GROUND_EXPORTS))
  .addOption(
    new Option('--changes', 'its changes of rows, as one patch').conflicts([
      'states',
      'events',
      ...GROUND_EXPORTS,
    ]),
  )
  .option('--layer <name>', 'the layer to draw; info lists them')
  .addOption(new Option('--heights', 'write the heights, and not a layer, to a PNG').conflicts('layer'))
  .action(exportCommand);

command('clip <recording>', 'cut a stretch out into a small recording that stands alone')
  .requiredOption('-o, --output <file>', 'the recording to write')
  .option('--bookmark <name>', 'the note to cut around, and to open at')
  .option('--from <S>', 'where it begins, in seconds', nonNegative)
  .option('--to <S>', 'where it ends', nonNegative)
  .action(onRecording(clipCommand));

command('recover <recording>', 'copy all that reads of a cut-off or damaged recording into a whole one')
  .requiredOption('-o, --output <file>', 'the recording to write')
  .action(recoverCommand);

withCodeOption(
  withCheckOptions(command('report <recording>', 'write its findings and notes as one HTML file')),
)
  .requiredOption('-o, --output <file>', 'the .html file to write')
  .action(onRecording(reportCommand));

command('rows <content...>', 'print a table after running the SQL')
  .requiredOption('--table <name>', 'the table')
  .option('--sources', 'add where each row was made and last changed, and its comment')
  .action(rows);

command('state <recording>', 'print every entity at a tick')
  .requiredOption('--tick <N>', 'the tick, from 0', wholeNumber())
  .option('--all', 'include spawns that are not in the world')
  .action(onRecording(state));

withCodeOption(
  command('why <recording>', 'say why a creature or a group does what it does, and not something else'),
)
  .requiredOption('--entity <ID>', "a guid, an actor's name, a trace's id, or an id such as group:12")
  .requiredOption('--tick <N>', 'the tick, from 0', wholeNumber())
  .option('--to-end', 'in a long recording, look to its end for when each option is next taken')
  .action(onRecording(why));

withCodeOption(
  command('verify <recording>', 'simulate a recording again and compare; exits 1 if it differs'),
).action(onRecording(verify));

for (const each of [program, ...program.commands])
  each.option('--encoding <name>', 'of text that is not UTF-8, UTF-16 or Windows-1252', useEncoding);

// V8 lets garbage grow to several times what is kept. These read whole recordings, and keep little.
program.hook('preAction', (_, chosen) => {
  if (['check', 'why', 'compare'].includes(chosen.name())) setFlagsFromString('--heap-growing-percent=50');
});

cleanUpOnSignals();
// The reader, such as `head`, has seen enough.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : BAD_INPUT));

program.parseAsync().catch((error: unknown) => {
  if (error instanceof ExpressionError) `spoor: ${error.message}`.split('\n').forEach(warn);
  else if (error instanceof InputError) warn(`spoor: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT;
});
