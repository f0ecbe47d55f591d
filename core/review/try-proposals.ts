// Proposes rows for what a capture has seen, and tries them: they are loaded, simulated and compared with it.
import { compareRuns } from '../analysis/compare/compare.ts';
import { type Proposal, propose, type Proposals } from '../analysis/propose/propose.ts';
import { DEFAULT_FIRST_GUID, sqlOf, templatesOf } from '../analysis/propose/sql.ts';
import { creatureId, type SubjectId } from '../base/ids.ts';
import { runScript } from '../content/sql/script.ts';
import { Session } from '../content/sql/session.ts';
import type { Recording } from '../recording/recording.ts';
import { type Plan, planRun } from '../run/plan.ts';
import { recordInMemory } from '../run/record.ts';
import { settingsToMatch } from './compare.ts';

export interface ProposedRows extends Proposals {
  /** `median` is how far the simulated one keeps from the one that was seen, in yards. */
  creatures: (Proposal & { guid: number; median?: number })[];
  sql: string;
}

export interface ProposalOptions {
  subjects?: SubjectId[];
  firstGuid?: number;
}

const PROPOSAL_FILE = 'proposal.sql';

/** On the recording's ground, and with the speeds that were seen. */
export async function planProposal(recording: Recording, { creatures, sql }: ProposedRows): Promise<Plan> {
  const session = new Session();
  const reports = [
    runScript(session, templatesOf(creatures), 'speeds.sql'),
    runScript(session, sql, PROPOSAL_FILE),
  ];
  const groundSources = (await recording.embeddedFiles('ground')).map(({ name, bytes }) => ({
    name,
    read: () => bytes,
  }));
  const { database, notices } = session;
  return planRun(
    { title: PROPOSAL_FILE, database, notices, reports, groundSources, scenario: undefined },
    settingsToMatch(recording),
  );
}

/** Who in the recording is who in a run of the rows. */
export const partnersIn = ({ creatures }: ProposedRows): Map<SubjectId, SubjectId> =>
  new Map(creatures.map(({ subject, guid }) => [subject, creatureId(guid)]));

export async function proposeRows(
  recording: Recording,
  { subjects, firstGuid = DEFAULT_FIRST_GUID }: ProposalOptions,
  onProgress?: (fraction: number) => unknown,
): Promise<ProposedRows> {
  const { creatures, readTo } = await propose(recording, subjects, (fraction) => onProgress?.(fraction / 2));
  const sql = sqlOf(creatures, settingsToMatch(recording).map, firstGuid);
  const rows = { creatures: creatures.map((each, i) => ({ ...each, guid: firstGuid + i })), readTo, sql };
  if (creatures.every(({ points }) => points.length === 0)) return rows;
  const simulated = await recordInMemory(await planProposal(recording, rows), {
    onFlush: async () => void (await onProgress?.(0.5)),
  });
  const { pairs } = await compareRuns(
    { recording, name: recording.name },
    { recording: simulated, name: PROPOSAL_FILE },
    { partners: partnersIn(rows) },
    { onProgress: (fraction) => onProgress?.(0.5 + fraction / 2) },
  );
  const medians = new Map(pairs.map(({ a, median }) => [a, median ?? undefined]));
  const measured = rows.creatures.map((each) =>
    each.movement === 'wander' ? each : { ...each, median: medians.get(each.id) },
  );
  return { ...rows, creatures: measured };
}
