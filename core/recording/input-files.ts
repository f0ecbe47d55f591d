import type { Recording } from './recording.ts';
import type { EmbeddedFile } from './writer.ts';

const INPUT_ROLES = ['ground', 'rows', 'unpatched-rows', 'scenario'] as const;

/** What a recording was made from, for another that is made from it. */
export async function inputFilesOf(recording: Recording): Promise<EmbeddedFile[]> {
  const byRole = INPUT_ROLES.map(async (role) =>
    (await recording.embeddedFiles(role)).map((file) => ({ role, ...file })),
  );
  return (await Promise.all(byRole)).flat();
}
