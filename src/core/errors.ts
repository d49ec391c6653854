/** Every failure that minuta expects. The message is written for the user. */
export class MinutaError extends Error {
  override name = 'MinutaError';
}

/** A transcript, file or option that cannot be used. The command line exits with status 2. */
export class InputError extends MinutaError {
  override name = 'InputError';
}

/** A model that cannot be fetched, stored or run. */
export class ModelError extends MinutaError {
  override name = 'ModelError';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Such as `ENOENT`. Empty for an error without one. */
export const errorCode = (error: unknown): string =>
  error instanceof Error && 'code' in error ? String(error.code) : '';
