// A failure of the host that asking again may mend. Any other Error says why a tap was refused.
export class Unreachable extends Error {}
