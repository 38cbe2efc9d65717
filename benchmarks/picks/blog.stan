// The baseline: the blog's model and priors, one term for each pick, on the points as they are.
data {
  int<lower=1> picks;
  vector<lower=1>[picks] number;
  vector<lower=0>[picks] points;
}
parameters {
  real<lower=0> intercept;
  real mu_a;
  real<upper=0> mu_b;
  real sigma_a;
  real sigma_b;
}
model {
  vector[picks] location = intercept + exp(mu_a + mu_b * number);
  vector[picks] spread = sigma_a + sigma_b * number;
  mu_a ~ normal(6, 2);
  mu_b ~ normal(-0.03, 0.1);
  points ~ normal(location, spread) T[0, ];
}
