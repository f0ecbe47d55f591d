import type { DetectorMaker } from '../../core/analysis/detectors/detection.ts';
import { InputError } from '../../core/base/errors.ts';
import { ENTITY_COLUMNS, entitiesIn, publicEvent } from './shapes.ts';
import type * as Public from './spoor.d.ts';

/** Lets a user's detector run in the same pass as the built-in ones. */
export const asDetectorMaker =
  (detector: Public.Detector): DetectorMaker =>
  (watch) => ({
    columns: ENTITY_COLUMNS,
    look({ frame, events }) {
      const { rule, severity } = detector;
      let entities: Public.Entity[] | undefined;
      const moment: Public.Moment = {
        tick: frame.tick,
        seconds: watch.secondsIn(frame.tick),
        // Making them is most of the cost, which a detector that skips ticks should not pay.
        get entities() {
          return (entities ??= entitiesIn(frame, watch.cast));
        },
        events: events.map((event) => publicEvent(event, frame, watch.cast)),
      };
      detector.look(moment, (id, says) => {
        if (watch.cast.entitiesOf(id).length === 0)
          throw new InputError(`the detector ${rule} reports ${id}, which is no entity's id`);
        watch.report(frame, { rule, severity, subjects: [id], says });
      });
    },
  });
