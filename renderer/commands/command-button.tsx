import { type CommandName, COMMANDS } from '../../host/api/commands.ts';
import { IconButton, type IconButtonProps } from '../controls/controls.tsx';
import { runCommand } from './actions.ts';
import { showKeys } from './keys.ts';

/** Its tooltip names the command's keys, unless others are given. */
export function CommandButton({ runs, ...look }: { runs: CommandName } & Omit<IconButtonProps, 'onClick'>) {
  const keys = COMMANDS.find(({ name }) => name === runs)?.keys;
  return <IconButton keys={keys && showKeys(keys)} {...look} onClick={() => runCommand(runs)} />;
}
