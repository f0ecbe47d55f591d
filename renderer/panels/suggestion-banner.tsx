import { Hourglass } from 'lucide-react';
import { plural } from '../../core/base/text.ts';
import { intervene } from '../state/intervene.ts';
import { useApp } from '../state/store.ts';
import { useReplay } from './replay-context.ts';

/** Explains an empty world, and offers the scripts that would fill it. */
export function SuggestionBanner() {
  const { manifest, cast } = useReplay();
  const isEmpty = useApp(
    ({ transport: { frame } }) =>
      manifest.suggestions.length > 0 &&
      !!frame &&
      !cast.catalogue.entities.some((_, entity) => frame.isPresent(entity)),
  );
  if (!isEmpty) return null;
  return (
    <output className="banner advice">
      <Hourglass size={16} />
      <div>
        Nothing has spawned, because the groups here wait for worldstates that a script sets.
        <div className="choices">
          {manifest.suggestions.map(({ script, table, groups }) => (
            <button
              key={`${table} ${script}`}
              type="button"
              className="chip"

              onClick={() => intervene({ script, table }, 0)}
            >
              Start script {script} ({table.replaceAll('_', ' ')}, frees {plural(groups, 'group')})
            </button>
          ))}
        </div>
      </div>
    </output>
  );
}
