/** The specification's time bounds, and the allowances that the testbed adds to them. All are in real milliseconds. */

/** A controller acts on an event within this time. */
export const REACTION_MS = 1000;
/** A controller may end a duration this much too soon. */
export const EARLY_MS = 100;
/** From the Start command until `online`. */
export const START_MS = 5000;
/** From SIGTERM until the process has ended, on top of any overrun (E8, H8). */
export const STOP_MS = 5000;
/** Validate and Status end within this time. */
export const COMMAND_MS = 3000;
/** From `online` until every relay's state is known (C8). */
export const LEARNING_MS = 2000;

/** Added to every deadline, with the tunnel's round trip. It covers any lateness that is too short to be a stall. */
export const GRACE_MS = 500;
/** Taken off every "not before", because timers and wall clocks count in whole milliseconds, and drift. */
export const EARLY_GRACE_MS = 20;
/** Time enough for a controller that ticks ten times a second to act on one step before the next hides it. */
export const BEAT_MS = 200;
