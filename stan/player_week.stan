// The shape of one position's weekly points given their mean, from counts in a grid of bins.
// A sinh-arcsinh normal gives the points above 0. What it puts below is a game of exactly 0 or,
// with a share that follows the mean, an exponential loss. Points are in units of a typical mean.
data {
  int<lower=1> B;
  int<lower=2> E;
  vector<lower=0>[B] means;
  // The first edge is 0. A row counts outcomes up to each edge in turn, then those past the last.
  vector[E] edges;
  array[B, E + 1] int<lower=0> counts;
  array[B] int<lower=0> negatives;
  real<lower=0> total_loss;
}
transformed data {
  vector[B] size_of = log(means);
}
parameters {
  vector[3] centre;
  vector[2] log_width;
  vector[2] skew;
  real log_tail;
  vector[2] negative;
  real<lower=0> loss;
}
model {
  centre ~ normal([0.7, 1, 0]', [0.5, 0.3, 0.2]');
  log_width ~ normal([-0.6, 0.3]', [1, 0.3]');
  skew ~ normal([0.3, 0]', [0.5, 0.2]');
  log_tail ~ normal(0, 0.3);
  negative ~ normal([-1, 0]', [2, 1]');
  loss ~ lognormal(-2, 1);

  vector[B] middle = centre[1] + centre[2] * (means - 1) + centre[3] * size_of;
  vector[B] width = exp(log_width[1] + log_width[2] * size_of);
  for (b in 1:B) {
    vector[E] below = Phi(sinh(exp(log_tail) * asinh((edges - middle[b]) / width[b])
                               - skew[1] - skew[2] * size_of[b]));
    // The floor keeps a freak game from outweighing a thousand others.
    target += dot_product(to_vector(counts[b]),
                          log(append_row(below, 1) - append_row(0, below) + 1e-5));
  }
  negatives ~ binomial_logit(counts[:, 1], negative[1] + negative[2] * size_of);
  target += -sum(negatives) * log(loss) - total_loss / loss;
}
