// A trace's hash covers every entity that it has had, in order of coming. Sharing slots is only a way to store them.
import { withRoom } from '../base/collections.ts';
import type { RecordedEvent } from '../base/events.ts';
import { Hasher } from '../math/hash.ts';
import type { TraceColumn } from './columns.ts';
import type { Roster } from './roster.ts';

export class TickHash {
  private readonly hasher = new Hasher();
  /** Each column as it would be if nobody shared a slot. */
  private readonly unshared = new WeakMap<TraceColumn, Float64Array>();

  /** Without `coversDeparted`, it is of the slots as they are. */
  constructor(
    private readonly roster: Roster,
    private readonly coversDeparted = false,
  ) {}

  /** Covers this tick and all before it. */
  next(columns: TraceColumn[], events: RecordedEvent[]): string {
    const { hasher, roster, coversDeparted } = this;
    const count = coversDeparted ? roster.arrivals : roster.entities.length;
    for (const column of columns) {
      const { buffer } = coversDeparted ? this.withDeparted(column) : column.values;
      hasher.words(Int32Array.from(column.labelHash.state)).words(new Int32Array(buffer, 0, 2 * count));
    }
    for (const { type, data } of events) hasher.text(type).text(JSON.stringify(data ?? ''));
    return hasher.hex();
  }

  private withDeparted(column: TraceColumn): Float64Array {
    const { arrivals, ordinals } = this.roster;
    const own = withRoom(this.unshared.get(column) ?? new Float64Array(0), arrivals, column.empty);
    this.unshared.set(column, own);
    const [{ values }, refers] = [column, column.info.type === 'entity'];
    ordinals.forEach((ordinal, slot) => {
      if (ordinal >= 0) own[ordinal] = refers && values[slot] >= 0 ? ordinals[values[slot]] : values[slot];
    });
    return own;
  }
}
