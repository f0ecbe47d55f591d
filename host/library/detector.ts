import type { DetectorMaker } from '../../core/analysis/detectors/detection.ts';
import { sourceIdOf } from '../../core/analysis/source-state.ts';
import { InputError } from '../../core/base/errors.ts';
import { entitiesIn, ENTITY_COLUMNS, publicEvent } from './shapes.ts';
import type * as Public from './spoor.d.ts';

/** Lets a user's detector run in the same pass as the built-in ones. */
export const asDetectorMaker =
  (detector: Public.Detector): DetectorMaker =>
  (watch) => {
    const [{ rule, severity }, { cast, recording }] = [detector, watch];
    const subjects = new Map(cast.catalogue.entities.map(({ id }) => [sourceIdOf(cast, id), id]));
    return {
      columns: ENTITY_COLUMNS,
      look({ frame, events }) {
        let entities: Public.Entity[] | undefined;
        const moment: Public.Moment = {
          tick: frame.tick,
          seconds: watch.secondsIn(frame.tick),
          // Making them is most of the cost, which a detector that skips ticks should not pay.
          get entities() {
            return (entities ??= entitiesIn(frame, cast, recording.manifest));
          },
          events: events.map((event) => publicEvent(event, frame, cast)),
        };
        detector.look(moment, (id, says) => {
          const subject = subjects.get(id);
          if (!subject) throw new InputError(`the detector ${rule} reports ${id}, which is no entity's id`);
          watch.report(frame, { rule, severity, subjects: [subject], says });
        });
      },
    };
  };
