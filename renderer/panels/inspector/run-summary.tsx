import { formatTicks } from '../../../core/analysis/finding-text.ts';
import { formatNumber, plural } from '../../../core/base/text.ts';
import type { Frame } from '../../../core/recording/frame.ts';
import { isSlot } from '../../../core/recording/transients.ts';
import { Chip, Fields, Hint } from '../../controls/controls.tsx';
import { useReplay } from '../../controls/replay-context.ts';
import { service } from '../../service/connection.ts';
import { useSession } from '../../state/session.ts';
import { YourDrafts } from './your-drafts.tsx';

/** What the inspector shows while nothing is selected. */
export function RunSummary({ frame }: { frame: Frame | undefined }) {
  const { lookup, manifest } = useReplay();
  const lastTick = useSession((state) => state.status?.document?.lastTick ?? 0);
  const goesByFileName = useSession((state) => !!state.status?.document?.fileName);
  const hasInputs = useSession((state) => !!state.status?.document?.inputs);
  const { entities, groups } = lookup.catalogue;
  const formations = groups.filter(({ formation }) => formation).length;
  const withFormations = formations > 0 ? `, with ${plural(formations, 'formation')}` : '';
  const kind = manifest.trace || manifest.skirmish ? 'Entities' : 'Spawns';
  const recorded = formatTicks(manifest.firstTick ?? lastTick, lastTick, manifest.tickMs);
  const present = entities.filter((_, entity) => frame?.isPresent(entity)).length;
  return (
    <div className="scroll padded">
      <h3>This run</h3>
      <Fields
        rows={[
          ['Title', goesByFileName && manifest.title],
          [
            kind,
            `${present} in the world, ${entities.some(isSlot) ? 'with transients' : `of ${entities.length}`}`,
          ],
          ['Groups', groups.length > 0 && `${groups.length}${withFormations}`],
          ['Recorded', `${recorded} in ticks of ${formatNumber(manifest.tickMs)} ms`],
          ['Tick hash', <code key="hash">{frame?.hash}</code>],
        ]}
      />
      {manifest.trace && manifest.loaded.length > 0 && hasInputs && (
        <p className="lead">
          <Chip onClick={() => void service.call('compareWithContent', {})}>
            Simulate its content, and compare
          </Chip>
        </p>
      )}
      <YourDrafts />
      <Hint>Click a creature in the world or the outline to see why it does what it does.</Hint>
    </div>
  );
}
