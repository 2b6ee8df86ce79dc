/** A mistake in what the user asked for. It is printed as it is, with no stack trace. */
export class UsageError extends Error {}
