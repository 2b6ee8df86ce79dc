/** A mistake of whoever runs Populace, in a file, a setting or a save. Its message says all that they need. */
export class UserError extends Error {}
