// What the service tells every window about itself, unasked.
import type { Tick } from '../../core/base/ids.ts';
import type { HeightOptions } from '../../core/ground/heights/options.ts';
import type { Damage } from '../../core/recording/damage.ts';
import type { TraceOptions } from '../../core/trace/options.ts';
import type { Preferences } from './preferences.ts';

/** The open recording. It may still be growing. */
export interface DocumentStatus {
  /** Requests carry it, so that a late one is never answered from the next document. */
  id: number;
  /** `run` was simulated just now. */
  origin: 'run' | 'file';
  isTrace: boolean;
  /** The names of the files that it was made from, in order, if the service has them. */
  inputs?: string[];
  /** Why it has taken the place of the one before, if it goes on from that one. */
  rerunKind?: RerunKind;
  /** It goes up when its findings change for another reason than its growth. */
  revision: number;
  /** It goes up when its notes change. */
  notesRevision: number;
  /** It goes up when its lanes, events and causes may have grown, although it has not. */
  indexRevision: number;
  /** Those answers stop at this tick for now. Absent when they cover it all. */
  indexedTick?: Tick;
  /** The user has stopped its indexing and its findings. */
  isHalted: boolean;
  /** The file that it was opened from, or saved as. */
  fileName?: string;
  /** What closing it would lose. */
  unsaved?: 'run' | 'notes';
  /** Why its notes could not be read or saved. */
  notesFault?: string;
  /** Its notes were written about a recording that it has replaced. */
  hasOutdatedNotes: boolean;
  lastTick: Tick;
  hash: string;
  /** It goes up when its catalogue or its notices change, as when something is summoned. */
  catalogueRevision: number;
  /** How its trace was read, if it can be read again. */
  traceOptions?: TraceOptions;
  /** What the user has said of its height map. */
  heightOptions?: HeightOptions;
  growing: boolean;
  complete: boolean;
  /** What has so far been found unreadable in it. */
  damage: Damage[];
}

/** `swap` is a change of places with the other recording, and `ground` a change to the ground alone. */
export type RerunKind = 'fork' | 'seed' | 'reload' | 'swap' | 'ground';

/** What the user could give, so that inputs which failed would open. */
export interface Remedies {
  maps?: { map: number; holds: string }[];
  /** The address of a database that wants another password. */
  lockedDatabase?: string;
  /** The inputs are no world by themselves, and could be added to the one that is open. */
  canJoin?: boolean;
  /** It waits for the user to save or discard the document with this id. */
  wouldLose?: number;
  /** The scenarios in a folder. */
  scenarios?: string[];
  /** The names of the inputs, which may be in the wrong order. */
  inputs?: string[];
  /** It is a RAW file whose size or format must be given. */
  isRaw?: boolean;
  /** How a trace that failed was being read. With `isBadLine`, skipping would get past the fault. With `isUnclear`, it needs its columns named. */
  trace?: { options: TraceOptions; isBadLine: boolean; isUnclear: boolean };
}

export interface Failure extends Remedies {
  id: number;
  message: string;
}

/** Pushed to every window whenever it changes. */
export interface Status {
  preferences?: Preferences;
  document?: DocumentStatus;
  /** The one to compare with: the one before a rerun, or one that the user chose. */
  other?: DocumentStatus & { isChosen: boolean; isProposal: boolean };
  /** Whether there is a change to undo, and one to redo. */
  history?: { canUndo: boolean; canRedo: boolean };
  sweep?: { id: number; seeds: string; done: number; total: number; running: boolean };
  provocation?: { id: number; done: number; total: number; running: boolean };
  /** A job of unknown length has no share. */
  job?: { label: string; fraction?: number };
  /** Where a game can send its trace now. */
  listening?: { host: string; port: number };
  failure?: Failure;
  /** What the user has made in the open documents, and is in no file of theirs. `holds` says what, in words. */
  unsaved?: { document: number; title: string; holds: string }[];
  /** Such work that has been set aside, or that a crash has left. */
  recoverable?: { id: string; title: string; holds: string; changedAt: number }[];
}
