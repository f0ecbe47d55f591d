import { COMMANDS } from '../../host/api/commands.ts';
import { actionOf } from './actions.ts';

const BY_KEYS = new Map(COMMANDS.map(({ name, keys }) => [keys, name]));

/** As the table of commands spells it. */
function keysOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key.replace('Arrow', '');
  // Layouts differ in which signs need Shift or AltGr, so a sign goes by what it types.
  const isSign = !/^[A-Z]/.test(name);
  const ctrl = (ctrlKey || metaKey) && !(isSign && altKey) && 'Ctrl';
  const modifiers = isSign ? [ctrl] : [ctrl, altKey && 'Alt', shiftKey && 'Shift'];
  return [...modifiers, name].filter(Boolean).join('+');
}

export const showKeys = (keys: string): string =>
  navigator.platform.startsWith('Mac') ? keys.replace('Ctrl+', '⌘') : keys;

/** Whether the focused control needs the key more than we do. */
function isForControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches('input[type=checkbox], button, summary'))
    return key === ' ' && target.matches(':focus-visible');
  return target.matches('input, select, textarea, [role=separator]');
}

export function handleKey(event: KeyboardEvent): void {
  const keys = keysOf(event);
  const name = BY_KEYS.get(keys);
  // In a text field, Ctrl with an arrow moves by words, and Ctrl+Z undoes typing.
  const winsOverControls = keys.startsWith('Ctrl') && event.key.length === 1 && keys !== 'Ctrl+Z';
  const action =
    name && !event.defaultPrevented && (winsOverControls || !isForControl(event)) && actionOf(name);
  if (!action) return;
  event.preventDefault();
  action();
}
