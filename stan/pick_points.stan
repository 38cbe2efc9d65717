// A draft pick's raw points: normal, truncated at zero, about intercept + exp(mu_a + mu_b * pick),
// with spread sigma_a + sigma_b * pick. It is sampled on rescaled, grouped data, in coordinates
// that keep the spread positive and the posterior nearly normal.
data {
  int<lower=1> G;                        // groups of picks made at the same depth
  vector<lower=0>[G] depth;              // pick number, in units of the league's starters
  vector<lower=0>[G] count;              // picks in the group,
  vector<lower=0>[G] average;            // their mean, in units of an average starter,
  vector<lower=0>[G] squares;            // and their sum of squares about it
  real<lower=0> pivot;                   // the depth at which theta[2] holds
  real<lower=max(depth)> span;           // the depth at which theta[5] holds
  real<lower=0> unit;                    // points of an average starter
  real<lower=0> starters;
  real<lower=0, upper=1> weight;         // below 1 only when a prior is being made
  int<lower=0, upper=1> borrows;         // 1: the prior below; 0: the blog's weak priors
  vector[5] prior_mean;
  cholesky_factor_cov[5] prior_factor;
}
transformed data {
  vector[G] along = depth / span;
}
parameters {
  vector[5] z;
}
transformed parameters {
  // 1 log of the curve at pick 0; 2 log of its log fall to the pivot; 3 log of how much faster
  // it decays than a zero intercept would allow; 4 and 5 log spread at pick 0 and at the span.
  vector[5] theta = prior_mean + prior_factor * z;
}
model {
  real fall = exp(theta[2]);
  real decay = fall + exp(theta[3]);
  real log_amplitude = theta[1] + log1m_exp(-fall) - log1m_exp(-decay);
  real rate = decay / pivot;
  vector[G] location = exp(theta[1]) - exp(log_amplitude) + exp(log_amplitude - rate * depth);
  vector[G] spread = exp(theta[4]) + (exp(theta[5]) - exp(theta[4])) * along;

  if (borrows) {
    z ~ std_normal();
  } else {
    target += normal_lupdf(log_amplitude + log(unit) | 6, 2);
    target += normal_lupdf(-rate / starters | -0.03, 0.1);
    // The Jacobian, which keeps the intercept and both spreads flat.
    target += sum(theta) - fall - log1m_exp(-fall);
  }
  target += -weight * (dot_product(count, log(spread .* erfc(location ./ spread / -sqrt2())))
                       + sum((squares + count .* square(average - location)) ./ square(spread)) / 2);
}
