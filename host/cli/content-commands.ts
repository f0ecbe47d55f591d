import { formatPlace } from '../../core/base/errors.ts';
import { formatNumber, plural } from '../../core/base/text.ts';
import { readBehaviour } from '../../core/content/map/behaviour.ts';
import { type Coverage, coverageOf } from '../../core/content/map/coverage.ts';
import { extractBehaviour, spawnsByMap } from '../../core/content/map/extract.ts';
import { ContentRows } from '../../core/content/rows/rows.ts';
import type { FileReport } from '../../core/content/sql/session.ts';
import { placeOf } from '../../core/content/tables/table.ts';
import { toDisplayCell } from '../../core/content/tables/values.ts';
import type { Inputs } from '../../core/run/plan.ts';
import { gather } from '../inputs/gather.ts';
import { readInputs } from './read-inputs.ts';
import { type OutputOptions, print, showNotices, table } from './terminal.ts';

type RowsOptions = OutputOptions & { table: string; sources?: boolean };

export async function rows(paths: string[], options: RowsOptions): Promise<void> {
  const { database, notices } = await readInputs(gather(paths));
  const found = database.named(options.table);
  showNotices(notices.list());
  const names = found.columns.map(({ name }) => name);
  if (options.sources) names.push('_created', '_changed', '_comment');
  const values = found.sortedRows().map(({ cells, created, changed, comment }) => {
    const shown = cells.map((cell, i) => toDisplayCell(cell, found.columns[i]));
    const places = [created, changed].map((origin) => (origin ? formatPlace(placeOf(origin)) : null));
    return options.sources ? [...shown, ...places, comment ?? null] : shown;
  });
  const records = values.map((row) => Object.fromEntries(names.map((name, i) => [name, row[i]])));
  print(options, records, () => [...table([names, ...values]), plural(values.length, 'row')]);
}

const UNMATCHED_SHOWN = 10;

function describeReport(report: FileReport): string[] {
  const { file, statements, tables, unmatched, failed, skippedTables } = report;
  const changes = Object.entries(tables).map(([name, { added, changed, deleted }]) => [
    name,
    added,
    changed,
    deleted,
  ]);
  const lines = changes.length > 0 ? table([['table', 'added', 'changed', 'deleted'], ...changes]) : [];
  if (unmatched.length > 0) {
    const first = unmatched.slice(0, UNMATCHED_SHOWN).map(({ line }) => line);
    const more = unmatched.length > first.length ? ', …' : '';
    lines.push(
      `${plural(unmatched.length, 'statement')} matched nothing, at line ${first.join(', ')}${more}`,
    );
  }
  if (failed.length > 0) lines.push(`${plural(failed.length, 'statement')} could not be run`);
  if (skippedTables.length > 0) lines.push(`Skipped, as not modelled: ${skippedTables.join(', ')}`);
  const heading = statements > 0 ? `${file}: ${plural(statements, 'statement')}` : file;
  return [heading, ...lines.map((line) => `  ${line}`), ''];
}

function describeCoverage({ rows: totals, events, steps }: Coverage): string[] {
  const all = totals.simulated + totals.assumed + totals.unsupported;
  const tallies = Object.entries({ ...events, ...steps });
  const byType = tallies.map(([type, tally]) => [type, ...Object.values(tally)]);
  const shares = Object.entries(totals).map(
    ([level, count]) => `${count} ${level} (${formatNumber((100 * count) / all, 1)}%)`,
  );
  const lines = byType.length > 0 ? ['', ...table([['type', ...Object.keys(totals)], ...byType])] : [];
  const legend = 'An assumed row needs spell, aura, condition or instance data, which a scenario can give.';
  return all > 0 ? [...lines, '', `${plural(all, 'EventAI row')}: ${shares.join(', ')}`, legend] : lines;
}

export function showContent({ database, reports, notices }: Inputs, options: OutputOptions): void {
  showNotices(notices.list());
  const counts = database.modelledTables().map((each) => [each.name, each.rows.size] as const);
  const maps = spawnsByMap(database);
  const coverage = coverageOf(readBehaviour(new ContentRows(extractBehaviour(database))));
  const [tables, spawns] = [Object.fromEntries(counts), Object.fromEntries(maps)];
  print(options, { tables, maps: spawns, files: reports, coverage }, () => [
    ...reports.flatMap(describeReport),
    ...table([['table', 'rows'], ...counts.filter(([, count]) => count > 0)]),
    ...[...maps].map(([map, count]) => `Map ${map} has ${plural(count, 'creature spawn')}`),
    ...describeCoverage(coverage),
  ]);
}
