import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { RATED_KINDS, type Rater } from '../writers/rater.ts';
import type { Outcome } from '../writers/writer.ts';

export type Row = { kind: Outcome; features: Float32Array; target: number };

/** The penalty, where a row's features have a length of about 1. A third of it did worse across meetings. */
const PENALTY = 3;

/** Ridge regression on standardised features, each kind centred apart. There are fewer rows than features, so it is solved in the dual. */
export function fitRater(rows: readonly Row[]): Rater {
  const width = rows[0]!.features.length;
  const meanOf = (some: readonly Row[]): number[] => new Matrix(some.map(({ features }) => features)).mean('column');
  const centres = RATED_KINDS.map((kind) => {
    const own = rows.filter((row) => row.kind === kind);
    return meanOf(own.length > 0 ? own : rows);
  });
  const centred = new Matrix(
    rows.map(({ kind, features }) => centres[RATED_KINDS.indexOf(kind)]!.map((mean, at) => features[at]! - mean)),
  );
  const scales = centred
    .standardDeviation('column', { unbiased: false })
    .map((deviation) => (deviation > 0 ? 1 / (deviation * Math.sqrt(width)) : 0));
  const scaled = centred.mulRowVector(scales);
  const gram = scaled.mmul(scaled.transpose()).add(Matrix.eye(rows.length, rows.length, PENALTY));
  // Centred features cannot fit the targets' mean, so it need not be taken off.
  const dual = new CholeskyDecomposition(gram).solve(Matrix.columnVector(rows.map(({ target }) => target)));
  const weights = dual.transpose().mmul(scaled).mulRowVector(scales);
  return {
    weights: Float32Array.from(weights.to1DArray()),
    usual: Float32Array.from(centres, (centre) => weights.dot(Matrix.rowVector(centre))),
  };
}
