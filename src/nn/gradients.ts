import { op, type Tensor } from './graph.ts';

/** Reverse-mode differentiation: adds the nodes that compute the gradient of a scalar for each variable. */
export function gradients(objective: Tensor, variables: readonly Tensor[]): Tensor[] {
  const path = dependents(objective, variables);
  const found = new Map<Tensor, Tensor>([[objective, objective.graph.scalar(1)]]);
  for (const result of [...path].reverse()) {
    for (const { tensor, rule } of result.operands) {
      if (!path.has(tensor)) continue;
      if (!rule) throw new Error(`gradients: ${result.name} has no rule for its operand ${tensor.name}`);
      const share = rule(found.get(result)!);
      const earlier = found.get(tensor);
      found.set(tensor, earlier ? op('Add', [earlier, share]) : share);
    }
  }
  return variables.map((variable) => {
    const gradient = found.get(variable);
    if (!gradient) throw new Error(`gradients: the objective does not depend on ${variable.name}`);
    return gradient;
  });
}

/** The tensors between the variables and the objective, each after its operands. Nothing else needs a gradient. */
function dependents(objective: Tensor, variables: readonly Tensor[]): Set<Tensor> {
  const wanted = new Set(variables);
  const seen = new Set<Tensor>();
  const path = new Set<Tensor>();
  const visit = (result: Tensor): void => {
    seen.add(result);
    for (const { tensor } of result.operands) if (!seen.has(tensor)) visit(tensor);
    if (wanted.has(result) || result.operands.some(({ tensor }) => path.has(tensor))) path.add(result);
  };
  visit(objective);
  return path;
}
