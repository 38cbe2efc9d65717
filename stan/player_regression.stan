// A linear regression from its sufficient statistics. It calibrates weekly and season projections
// and measures the correlation between positions.
data {
  int<lower=1> K;
  real<lower=0> rows;
  matrix[K, K] xx;
  vector[K] xy;
  real<lower=0> yy;
  vector[K] prior_mean;
  vector<lower=0>[K] prior_sd;
}
parameters {
  vector[K] beta;
  real<lower=0> sigma;
}
model {
  beta ~ normal(prior_mean, prior_sd);
  sigma ~ lognormal(0, 3);
  real squared_errors = yy - 2 * dot_product(beta, xy) + quad_form(xx, beta);
  target += -rows * log(sigma) - squared_errors / (2 * square(sigma));
}
