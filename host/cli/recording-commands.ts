import { EntityLookup } from '../../core/analysis/entity-lookup.ts';
import { sourceState } from '../../core/analysis/source-state.ts';
import type { Tick } from '../../core/base/ids.ts';
import { formatClock, formatNumber, plural } from '../../core/base/text.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { isSlot } from '../../core/recording/transients.ts';
import { verify as simulateAgain } from '../../core/run/verify.ts';
import { type CodeOptions, runtimeFor } from './options.ts';
import { type OutputOptions, print, progressOf, showNotices, table } from './terminal.ts';

export async function showRecording(recording: Recording, options: OutputOptions): Promise<void> {
  const { hash, complete, manifest } = recording;
  const { title, tickMs, format, simulation, files, trace, space, notices } = manifest;
  const [ticks, entities] = [Math.max(0, recording.lastTick), recording.catalogue.entities.length];
  const { map, seed, rules } = simulation?.settings ?? {};
  const about = { title, format, simulationRevision: simulation?.revision, map, seed, rules };
  if (trace) showNotices(notices);
  const damage = await recording.findDamage();
  const lost = damage.length > 0 ? `, with ${plural(damage.length, 'part')} lost` : '';
  const length = `${plural(ticks, 'tick')} of ${formatNumber(tickMs, 3)} ms (${formatClock(ticks * tickMs)})`;
  const run =
    simulation && `map ${map}, seed ${seed}, ${rules} rules, simulation revision ${simulation.revision}`;
  const imported = trace && `a trace from ${trace.file}, in ${space.unit} with ${space.axes[2]} up`;
  const ofTrace = trace && { trace, space, notices };
  print(options, { ticks, tickMs, entities, hash, complete, damage, ...about, ...ofTrace }, () =>
    table([
      ['Title', title],
      ['Length', length],
      ['Entities', `${entities}`],
      ['Run', run ?? imported ?? 'none'],
      ['Hash', hash],
      ['Embeds', files.map(({ name }) => name).join(', ')],
      ['File', `format ${format}, ${complete ? 'complete' : 'incomplete'}${lost}`],
    ]),
  );
}

type StateOptions = OutputOptions & { tick: Tick; all?: boolean };

export async function state(recording: Recording, options: StateOptions): Promise<void> {
  const { tick } = options;
  const frame = await recording.frameAt(tick);
  const lookup = new EntityLookup(recording.catalogue).at(frame);
  const entities = Array.from({ length: frame.count }, (_, entity) => entity)
    .filter(
      (entity) => (options.all && !isSlot(lookup.catalogue.entities[entity])) || frame.isPresent(entity),
    )
    .map((entity) => sourceState(recording.manifest, lookup, frame, entity));
  const rows = entities.map((each) => {
    const pose = [each.x, each.y, each.z, each.heading].map((value) => Number(value.toFixed(2)));
    return [each.id, each.name, ...pose, each.state, each.ai, each.group, each.slot];
  });
  print(options, { tick, hash: frame.hash, entities }, () => [
    `Tick ${tick} (${formatClock(tick * recording.manifest.tickMs)}), hash ${frame.hash}`,
    ...table([['id', 'name', 'x', 'y', 'z', 'heading', 'state', 'ai', 'group', 'slot'], ...rows]),
  ]);
}

export async function verify(recording: Recording, options: OutputOptions & CodeOptions): Promise<void> {
  const onProgress = progressOf('Verifying');
  const result = await simulateAgain(recording, { ...runtimeFor(options), onProgress });
  print(options, result, () => [
    result.equal
      ? `Equal: simulating again gives the same ${result.from ? `ticks from ${result.from} to ${result.ticks}; the earlier ones are its parent's` : plural(result.ticks, 'tick')}${recording.damage.length > 0 ? ', as far as they can be read' : ''}`
      : `Different from tick ${result.firstTick}: ${result.difference}`,
  ]);
  if (!result.equal) process.exitCode = 1;
}
