// One HTML file about a recording, for someone who does not have Spoor open.
import type { RecordedEvent } from '../../base/events.ts';
import type { CheckResult, Finding } from '../../base/findings.ts';
import type { SubjectId, Tick } from '../../base/ids.ts';
import type { Note } from '../../base/notes.ts';
import { baseName, plural, shortPlace } from '../../base/text.ts';
import { clamp } from '../../math/geometry.ts';
import type { Recording } from '../../recording/recording.ts';
import { EntityLookup } from '../entity-lookup.ts';
import { asLink, explain } from '../explain.ts';
import { figuresOf, formatTicks } from '../finding-text.ts';
import { eventsIndexOf, type RecordingIndex } from '../recording-index.ts';
import { type Markup, markup } from './markup.ts';
import { listUnder, page } from './page.ts';
import { sketch } from './sketch.ts';

interface ReportContent extends Required<CheckResult> {
  notes: Note[];
  /** What the window showed, as data URLs, by the id of a note. '' is the view that the report was made from. */
  pictures: Record<string, string>;
  /** With another recording. */
  comparison?: Markup;
}

/** Later findings get a line, and no causes or picture. */
const MAX_ILLUSTRATED = 20;

/** As a POSIX shell and PowerShell both read it, unless it has a quote of its own. */
const shellWord = (word: string): string =>
  /^[\w./:=@+][\w./:=@+-]*$/.test(word) ? word : `'${word.replace(/^-/, './-').replaceAll("'", `'\\''`)}'`;

class Reporter {
  private readonly lookup: EntityLookup;
  private readonly index: RecordingIndex;

  constructor(
    private readonly recording: Recording,
    private readonly content: ReportContent,
  ) {
    this.lookup = new EntityLookup(recording.catalogue);
    this.index = eventsIndexOf(recording);
  }

  async finding(finding: Finding, isIllustrated: boolean): Promise<Markup> {
    const { severity, rule, message, tick, endTick, subjects = [], file, line } = finding;
    const facts = [
      tick !== undefined && this.when(tick, endTick),
      figuresOf(finding),
      file && shortPlace({ file, line }),
    ];
    const shown = isIllustrated &&
      tick !== undefined && [
        await this.causes(tick, subjects[0]),
        await sketch(this.recording, this.lookup, endTick ?? tick, subjects),
      ];
    return markup`<h3><span class="${severity}">${severity}: ${rule}</span></h3><p>${message}<br><small>${facts.filter(Boolean).join(' · ')}</small></p>${shown}`;
  }

  async note({ id, name, text, tick, endTick, subject }: Note): Promise<Markup> {
    const { recording, lookup } = this;
    const at = clamp(tick, recording.firstTick, recording.lastTick);
    const who = subject && ` · ${lookup.titleOf(subject, await recording.frameOrGapAt(at))}`;
    const picture = this.picture(id) ?? (await sketch(recording, lookup, at, subject ? [subject] : []));
    return markup`<h3>${name}</h3><p><small>${this.when(tick, endTick)}${who}</small></p><p class="text">${text}</p>${await this.causes(at, subject)}${picture}`;
  }

  picture(id: string): Markup | undefined {
    const { pictures } = this.content;
    return Object.hasOwn(pictures, id)
      ? markup`<figure><img alt="The view in Spoor" src="${pictures[id]}"></figure>`
      : undefined;
  }

  when(tick: Tick, endTick = tick): string {
    return `${formatTicks(tick, endTick, this.recording.manifest.tickMs)} (tick ${tick})`;
  }

  private async causes(tick: Tick, subject: SubjectId | undefined): Promise<Markup | undefined> {
    if (subject === undefined) return undefined;
    await this.index.cover(tick);
    const { chain } = await explain(this.index.events, subject, tick);
    const frame = await this.recording.frameOrGapAt(tick);
    const rows = await this.recording.rows();
    const step = (event: RecordedEvent, i: number): Markup => {
      const place = event.source && rows.find(event.source)?.place;
      return markup`<li>${this.lookup.spell(asLink(event, i), frame)} <small>${this.when(event.tick)} ${place && shortPlace(place)}</small></li>`;
    };
    return markup`<ol>${chain.map(step)}</ol>`;
  }
}

function reproduction({ manifest: { simulation, loaded } }: Recording, name: string): Markup {
  const file = shellWord(name);
  const look = markup`<pre>spoor ${file}\nspoor check ${file}</pre>`;
  if (!simulation)
    return markup`<p>This is a trace from a game, and cannot be simulated again. Open the recording, or check it:</p>${look}`;
  const { seed, map, rules, interventions } = simulation.settings;
  const steps =
    Array.isArray(interventions) &&
    interventions.length > 0 &&
    markup`<p>With these interventions, at seconds:</p><pre>${interventions.map((each: unknown) => `${JSON.stringify(each)}\n`)}</pre>`;
  const inputs = loaded.map((each) => baseName(each.file)).join(', ');
  return markup`<p>The recording holds its own inputs. Open it, or check it:</p>${look}<p>It is map ${map}${inputs && ` of ${inputs}`}, with seed ${seed} and ${rules} rules. This simulates it again, and compares every tick:</p><pre>spoor verify ${file}</pre>${steps}`;
}

/** `name` is what the recording's file is called, for the commands. */
export async function report(recording: Recording, name: string, content: ReportContent): Promise<string> {
  const { findings, silenced, unchecked, notes, comparison } = content;
  const { manifest, firstTick, lastTick, hash, complete, catalogue } = recording;
  const { title, tickMs } = manifest;
  const reporter = new Reporter(recording, content);
  const [ofNotes, ofFindings]: Markup[][] = [[], []];
  for (const note of notes) ofNotes.push(await reporter.note(note));
  for (const [i, finding] of findings.entries())
    ofFindings.push(await reporter.finding(finding, i < MAX_ILLUSTRATED));
  const silences = silenced.map(({ message, reason }) => `${message}: ${reason}`);
  const omissions = unchecked.map(({ what, reason }) => `${what}: ${reason}`);
  return page(
    title,
    markup`<p>${plural(findings.length, 'finding')} and ${plural(notes.length, 'note')}. <small>${formatTicks(firstTick, lastTick, tickMs)} · ${plural(catalogue.entities.length, 'entity', 'entities')} · hash ${hash}${!complete && ' · incomplete'}</small></p>
${reporter.picture('')}
${notes.length > 0 && markup`<h2>Notes</h2>${ofNotes}`}
<h2>Findings</h2>${findings.length === 0 ? markup`<p>Nothing was found.</p>` : ofFindings}
${comparison}
${listUnder('Silenced', silences)}
${listUnder('Not checked', omissions)}
<h2>How to reproduce it</h2>${reproduction(recording, name)}`,
  );
}
