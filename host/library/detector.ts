import memoize from 'memoize-one';
import type { DetectorMaker } from '../../core/analysis/detectors/detector.ts';
import type { EntityLookup } from '../../core/analysis/entity-lookup.ts';
import { sourceIdOf } from '../../core/analysis/source-state.ts';
import { InputError } from '../../core/base/errors.ts';
import { entitiesIn, ENTITY_COLUMNS, publicEvent } from './shapes.ts';
import type * as Public from './spoor.d.ts';

/** Lets a user's detector run in the same pass as the built-in ones. */
export const asDetectorMaker =
  (detector: Public.Detector): DetectorMaker =>
  (context) => {
    const [{ rule, severity }, { lookup, recording }] = [detector, context];
    const subjectsIn = memoize(
      (known: EntityLookup) => new Map(known.catalogue.entities.map(({ id }) => [sourceIdOf(known, id), id])),
    );
    return {
      columns: ENTITY_COLUMNS,
      look({ frame, events }) {
        let entities: Public.Entity[] | undefined;
        const moment: Public.Moment = {
          tick: frame.tick,
          seconds: context.secondsIn(frame.tick),
          // Making them is most of the cost, which a detector that skips ticks should not pay.
          get entities() {
            return (entities ??= entitiesIn(frame, lookup, recording.manifest));
          },
          events: events.map((event) => publicEvent(event, frame, lookup)),
        };
        detector.look(moment, (id, says) => {
          const subject = subjectsIn(lookup.at(frame)).get(id);
          if (!subject) throw new InputError(`the detector ${rule} reports ${id}, which is no entity's id`);
          context.report(frame, { rule, severity, subjects: [subject], says });
        });
      },
    };
  };
