import { heatMap } from '../../core/analysis/search/heat-map.ts';
import { withNote, withoutNote } from '../../core/base/notes.ts';
import type { DocumentMethod, Handlers } from '../api/api.ts';
import { describeRecording } from './describe.ts';
import type { Documents } from './documents.ts';
import { exportClip, exportReport, exportTable } from './exports.ts';
import type { OpenDocument } from './open-document.ts';

const SLICE_BYTES = 2_000_000;

/** `change` runs an act in its turn, and then tells the windows. */
export function documentHandlers(
  documents: Documents,
  change: (act: () => void | Promise<void>) => Promise<void>,
): Omit<Pick<Handlers, DocumentMethod>, 'checkScenario' | 'propose'> {
  const find = (id: number | undefined): OpenDocument => documents.find(id);
  return {
    describe: ({ document }) => describeRecording(find(document)),
    readBlock: (request) => find(request.document).readBlock(request),
    readPackedFile: ({ document, file, from }) =>
      find(document).recording.packedFile(file, from, SLICE_BYTES),
    readRows: (request) => find(request.document).readRows(request),
    changesAsSql: ({ document }) => find(document).changesAsSql(),
    readModule: (request) => find(request.document).readModule(request),
    explain: (request) => find(request.document).index.explain(request),
    readExcerpt: (request) => find(request.document).readExcerpt(request),
    explainEvent: (request) => find(request.document).explainEvent(request),
    whyNot: (request) => find(request.document).whyNot(request),
    lua: (request) => find(request.document).lua(request),
    tree: (request) => find(request.document).index.tree(request),
    transitions: (request) => find(request.document).index.transitions(request),
    heatMap(request) {
      const { jobs, recording } = find(request.document);
      return jobs.run('Making the heat map', (job) => heatMap(recording, request, job.progress));
    },
    fieldsAt: (request) => find(request.document).index.fieldsAt(request),
    detail: (request) => find(request.document).index.detail(request),
    lanes: (request) => find(request.document).index.lanes(request),
    listEvents: (request) => find(request.document).index.listEvents(request),
    locateTick: (request) => find(request.document).index.locateTick(request),
    find: (request) => find(request.document).find(request),
    findings: ({ document }) => find(document).advanceFindings(),
    setChecks: (request) => change(() => find(request.document).setChecks(request)),
    diff: ({ document }) => find(document).diff(find(documents.other?.document.id)),
    compare: (request) => find(request.document).compare(find(documents.other?.document.id), request),
    abandon: (request) => find(request.document).abandon(request),
    resume: ({ document }) => change(() => find(document).resume()),
    readNotes: ({ document }) => find(document).notes.notebook,
    putNote: ({ document, note }) =>
      change(() => find(document).changeNotes((notebook) => withNote(notebook, note))),
    removeNote: ({ document, id }) =>
      change(() => find(document).changeNotes((notebook) => withoutNote(notebook, id))),
    setDrafts: ({ document, drafts }) =>
      change(() => find(document).notes.change((notebook) => ({ ...notebook, drafts }))),
    clip: (request) => exportClip(find(request.document), request),
    report: (request) => exportReport(find(request.document), documents.other?.document, request),
    exportTable: (request) => exportTable(find(request.document), request),
  };
}
