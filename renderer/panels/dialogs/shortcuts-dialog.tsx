import { groupBy } from '../../../core/base/collections.ts';
import { COMMANDS } from '../../../host/api/commands.ts';
import { showKeys } from '../../commands/keys.ts';
import { Dialog } from './dialog.tsx';

const OTHERS = [
  { menu: 'In the timeline', title: 'Zoom', keys: 'W, S, Ctrl+wheel' },
  { menu: 'In the timeline', title: 'Pan', keys: 'A, D, Shift+wheel' },
  { menu: 'In the world', title: 'Turn', keys: 'Drag' },
  { menu: 'In the world', title: 'Pan', keys: 'Right-drag' },
  { menu: 'In the world', title: 'Intervene', keys: 'Right-click' },
];

export function ShortcutsDialog() {
  const withKeys = [...COMMANDS, ...OTHERS].filter(({ keys }) => keys);
  const sections = groupBy(withKeys, ({ menu }) => menu);
  return (
    <Dialog title="Keyboard shortcuts">
      <div className="shortcuts" tabIndex={0}>
        {[...sections].map(([menu, commands]) => (
          <section key={menu}>
            <h3>{menu}</h3>
            {commands.map(({ title, keys = '' }) => (
              <p key={title} className="option">
                <span className="name">{title}</span>
                <kbd>{showKeys(keys)}</kbd>
              </p>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
