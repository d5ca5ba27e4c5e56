import { AppError } from '../core/errors.ts';

export function seriesChanged(): AppError {
  return new AppError(
    'conflict',
    'Its series has been changed or deleted since, so the occurrence cannot be put back.',
  );
}
