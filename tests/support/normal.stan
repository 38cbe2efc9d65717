// The smallest model with a scalar, a bounded and a matrix variable, and a constant one.
data {
  int<lower=0> N;
  vector[N] y;
}
parameters {
  real mu;
  real<lower=0> sigma;
}
model {
  mu ~ normal(0, 100);
  sigma ~ exponential(0.01);
  y ~ normal(mu, sigma);
}
generated quantities {
  matrix[2, 3] grid = [[mu, 2 * mu, 3 * mu], [sigma, 2 * sigma, 7]];
}
