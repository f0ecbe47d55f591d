import { existsSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { InputError } from '../../core/base/errors.ts';
import { didYouMean } from '../../core/base/text.ts';
import { version } from '../../package.json';
import { codeOf } from '../files/file-errors.ts';
import { rows, run } from './content-commands.ts';
import { info } from './info-command.ts';
import { open } from './open-command.ts';
import { wholeNumber, withRunOptions } from './options.ts';
import { state, verify } from './recording-commands.ts';
import { warn } from './terminal.ts';

const BAD_INPUT = 2;
const MAX_PORT = 65_535;

const program = new Command('spoor')
  .description('A time-travel debugger for game AI. Without a command, opens the inputs in the application.')
  .version(version)
  .enablePositionalOptions()
  .helpCommand(true)
  .exitOverride();

const command = (usage: string, description: string): Command =>
  program.command(usage).description(description).option('--json', 'print JSON');

withRunOptions(program)
  .argument('[inputs...]', 'SQL files or folders, ground, a scenario, or one recording')
  .option('--browser', 'serve the application on loopback instead of opening a window')
  .option('--port <P>', 'the port for --browser; 0 is any free one', wholeNumber(MAX_PORT), 0)
  .action(open)
  .hook('preAction', (_, action) => {
    const [word] = program.args;
    if (action !== program || !/^[a-z]+$/.test(word ?? '') || existsSync(word)) return;
    const names = program.commands.map((each) => each.name());
    throw new InputError(`"${word}" is neither a command nor a file${didYouMean(word, names)}`);
  });

withRunOptions(command('run <inputs...>', 'simulate the inputs and write a recording'))
  .requiredOption('-o, --output <file>', 'the recording to write')
  .action(run);

command('info <inputs...>', 'describe a recording, content or ground').action(info);

command('rows <content...>', 'print a table after running the SQL')
  .requiredOption('--table <name>', 'the table')
  .option('--sources', 'add where each row was made and last changed, and its comment')
  .action(rows);

command('state <recording>', 'print every entity at a tick')
  .requiredOption('--tick <N>', 'the tick, from 0', wholeNumber())
  .option('--all', 'include spawns that are not in the world')
  .action(state);

command('verify <recording>', 'simulate a recording again and compare; exits 1 if it differs').action(verify);

// The reader, such as `head`, has seen enough.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? 0 : BAD_INPUT));

program.parseAsync().catch((error: unknown) => {
  if (error instanceof InputError) warn(`spoor: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT;
});
