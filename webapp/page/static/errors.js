// The ways in which asking the host can fail. A plain Error says why a request was refused.

// Asking again may mend this.
export class Unreachable extends Error {}

// This is cribsnap's own error, and not the player's.
export class Failure extends Error {}

export const refusal = (reply) => (reply.failure ? new Failure(reply.error) : new Error(reply.error));
