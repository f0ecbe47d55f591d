import { EntityLookup } from '../../core/analysis/entity-lookup.ts';
import { asClause, deciderOf, explain, type Outlook, withHistory } from '../../core/analysis/explain.ts';
import { eventsIndexOf } from '../../core/analysis/recording-index.ts';
import { describeNode, treeAt } from '../../core/analysis/trees.ts';
import { formatPlace, InputError, type Place } from '../../core/base/errors.ts';
import { mention, type RecordedEvent } from '../../core/base/events.ts';
import type { Entity, Tick } from '../../core/base/ids.ts';
import { baseName, formatClock } from '../../core/base/text.ts';
import type { Frame } from '../../core/recording/frame.ts';
import type { Recording } from '../../core/recording/recording.ts';
import { TimeMachine } from '../../core/run/time-machine.ts';
import { TemporaryPageFile } from '../files/page-file.ts';
import { type CodeOptions, runtimeFor } from './options.ts';
import { subjectNamed } from './subject-named.ts';
import { type OutputOptions, print, warn } from './terminal.ts';

type WhyOptions = OutputOptions & CodeOptions & { entity: string; tick: Tick; toEnd?: boolean };

/** How far it looks for when each option is next taken. */
const EVENTS_AHEAD = 100_000;

const MARKS = { won: '✓', lost: '–', blocked: '✗', untried: ' ', unknown: '?' };

/** A trace says what runs, and not by which rule. */
function reportedSelection(
  frame: Frame,
  entity: Entity | undefined,
  decisions: RecordedEvent[],
): RecordedEvent['data'] {
  if (entity === undefined) return undefined;
  const ai = frame.label('ai', entity) || decisions.at(-1)?.decision?.winner || frame.label('state', entity);
  return { ai, rule: 'reported by the trace' };
}

async function answer(recording: Recording, options: WhyOptions) {
  const { tick } = options;
  const [frame, rows] = [await recording.frameAt(tick), await recording.rows()];
  const [lookup, index] = [
    new EntityLookup(recording.catalogue).at(frame),
    eventsIndexOf(recording, new TemporaryPageFile()),
  ];
  const subject = subjectNamed(lookup, frame, options.entity, recording.name);
  await index.cover(tick);
  const enough = options.toEnd ? Infinity : index.events.size + EVENTS_AHEAD;
  while (index.fraction < 1 && index.events.size < enough) await index.advance();
  const { chain, lately, decisions } = await explain(index.events, subject, tick);
  const { trace } = recording.manifest;
  const open = trace
    ? []
    : await new TimeMachine(recording, runtimeFor(options)).whyNot(subject, tick).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        warn(`warning: "why not" is unavailable: ${error.message}`);
        return [];
      });

  const own =
    lookup.catalogue.entities[lookup.entityOf(subject) ?? -1]?.source ?? lookup.groupOf(subject)?.source;
  const placeOf = (ref: string | undefined): Partial<Place> => ({ ...rows.find(ref ?? '')?.place });
  const step = (event: RecordedEvent, i: number) => {
    const { id, tick, subject: who, type, source } = event;
    const text = i === 0 ? event.text : `because ${who === subject ? 'it' : mention(who)} ${asClause(event)}`;
    return { id, tick, subject: who, type, text: lookup.spell(text, frame), ...placeOf(source) };
  };
  const listed = ({ question, candidates }: Outlook, at: number, fallback?: string) =>
    candidates.map(({ label, verdict, reason, score, source, last, next }) => ({
      question,
      tick: at,
      label: lookup.spell(label, frame),
      verdict,
      reason: reason && lookup.spell(reason, frame),
      score,
      last,
      next,
      row: source ?? fallback ?? own,
      ...placeOf(source ?? fallback ?? own),
    }));
  const selection = trace
    ? reportedSelection(frame, lookup.entityOf(subject), decisions)
    : decisions.find(({ type }) => type === 'ai')?.data;
  const { ai, rule } = selection ?? {};
  const decider = await deciderOf(recording, lookup, subject, tick);
  const state = await treeAt(index.events, lookup.catalogue, subject, tick);
  const asked = new Set(open.map(({ question }) => question));
  return {
    entity: subject,
    name: lookup.titleOf(subject, frame),
    tick,
    lookedAheadTo: index.fraction < 1 ? index.lastTick : undefined,
    selection: ai === undefined ? null : { ai, rule: rule ?? null },
    chain: chain.map(step),
    lately: lately.map((causes) => causes.map(step)),
    tree: state?.walk.map((each) => {
      const { name, source } = state.tree.nodes[each.node];
      return { ...each, node: name, text: describeNode(state.tree, each), ...placeOf(source) };
    }),
    failsNext: state?.comingFailure && {
      tick: state.comingFailure.tick,
      text: describeNode(state.tree, state.comingFailure),
    },
    candidates: [
      ...withHistory(index.events, decider, tick, open).flatMap((outlook) => listed(outlook, tick)),
      ...decisions.flatMap(({ decision, tick: at, source }) =>
        decision && !asked.has(decision.question) ? listed(decision, at, source) : [],
      ),
    ],
  };
}

export async function why(recording: Recording, options: WhyOptions): Promise<void> {
  const result = await answer(recording, options);
  const clock = (tick: Tick): string => formatClock(tick * recording.manifest.tickMs);
  const cite = ({ file, line }: Partial<Place>): string =>
    file ? `  [${formatPlace({ file: baseName(file), line })}]` : '';
  const told = (steps: typeof result.chain): string[] =>
    steps.map((each, i) => `  ${clock(each.tick)}  ${i > 0 ? '  ' : ''}${each.text}${cite(each)}`);
  const candidateLines = result.candidates.flatMap((each, i) => {
    const { question, tick, label, verdict, reason, score, last, next } = each;
    const times = [last !== undefined && `last ${clock(last)}`, next !== undefined && `next ${clock(next)}`]
      .filter(Boolean)
      .join(', ');
    const before = result.candidates[i - 1];
    const when = tick === result.tick ? '' : ` (at ${clock(tick)})`;
    const heading = question === before?.question ? [] : ['', `${question}${when}`];
    const isOwnSource = each.row !== before?.row || heading.length > 0;
    return [
      ...heading,
      `  ${MARKS[verdict]} ${label}${score === undefined ? '' : ` (${score})`}${reason ? `: ${reason}` : ''}${times && ` (${times})`}${isOwnSource ? cite(each) : ''}`,
    ];
  });
  print(options, result, () => [
    `${result.name} at ${clock(result.tick)} (tick ${result.tick})`,
    ...told(result.chain),
    ...(result.tree?.length
      ? [
          '',
          'Its tree',
          ...result.tree.map(
            (each) => `  ${clock(each.tick)}  ${'  '.repeat(each.depth)}${each.text}${cite(each)}`,
          ),
        ]
      : []),
    result.failsNext && `  ${clock(result.failsNext.tick)}  Then ${result.failsNext.text}`,
    ...(result.lately.length > 0 ? ['', 'Lately', ...result.lately.flatMap(told)] : []),
    ...candidateLines,
    result.lookedAheadTo !== undefined &&
      `\n"next" is known up to ${clock(result.lookedAheadTo)}. --to-end looks further`,
  ]);
}
