// The statistics of docs/results.md and docs/reference/scoring.md, worked out afresh from their definitions. Nothing here
// imports the product, so a fault there cannot move the expected values with it.
const total = (values) => values.reduce((a, b) => a + b, 0);
const Z = 1.959963984540054;

/** After how many draws the total of `values` is shown to be over `bar`, or 0 if it never is. */
export function drawsToShow(bar, values, floors, growth) {
  const owedAfter = (draws) => bar - total(values.slice(0, draws));
  function wealthAt(stake, draws) {
    let wealth = 1;
    for (let draw = 0; draw < draws; draw++) {
      const fair = owedAfter(draw) / (values.length - draw);
      const worstLoss = fair - Math.min(...floors.slice(draw));
      if (worstLoss > 1e-9) wealth *= 1 + (stake * (values[draw] - fair)) / worstLoss;
    }
    return wealth;
  }
  const stakes = Array.from({ length: 20 }, (_, at) => Math.sin(((2 * at + 1) * Math.PI) / 80));
  for (let draws = 1; draws <= values.length; draws++) {
    const isCertain = total(floors.slice(draws)) > owedAfter(draws) + 1e-9;
    if (isCertain || total(stakes.map((stake) => wealthAt(stake, draws))) / 20 >= growth) return draws;
  }
  return 0;
}

/** The rates that a score test does not reject, found by bisection, on the effective number of trials. */
export function scoreInterval(tasks) {
  const trials = total(tasks.map((task) => task.total));
  const rate = total(tasks.map((task) => task.count)) / trials;
  const size = trials / designEffect(tasks, trials, rate);
  function edge(inside, outside) {
    for (let step = 0; step < 60; step++) {
      const middle = (inside + outside) / 2;
      if (size * (rate - middle) ** 2 <= Z ** 2 * middle * (1 - middle)) inside = middle;
      else outside = middle;
    }
    return inside;
  }
  return { low: edge(rate, 0), high: edge(rate, 1) };
}

function designEffect(tasks, trials, rate) {
  const worst = total(tasks.map((task) => task.total ** 2)) / trials;
  const withEvent = tasks.filter((task) => task.count > 0).length;
  const informative = Math.min(withEvent, tasks.filter((task) => task.count < task.total).length);
  if (informative === 0 || tasks.length < 2) return worst;
  const robust = total(tasks.map((task) => (task.count - rate * task.total) ** 2)) / (1 - 1 / tasks.length);
  const measured = Math.min(worst, Math.max(1, robust / (trials * rate * (1 - rate))));
  return (informative * measured + 2 * worst) / (informative + 2);
}
