// What a draft pick adds over a free agent: a normal outcome, of which all below zero counts as
// zero. Its spread and its distance above zero can only fall with depth, so at every quantile a
// later pick is worth no more than an earlier one.
data {
  int<lower=1> G;                        // groups of picks made at the same depth
  vector<lower=0>[G] depth;              // pick number, in units of the league's starters
  vector<upper=0>[G] log_played;         // log share of the counted seasons that are over
  vector<lower=0>[G] zeros;              // picks that were worth nothing
  vector<lower=0>[G] count;              // the other picks,
  vector<lower=0>[G] average;            // their mean, in units of an average starter,
  vector<lower=0>[G] squares;            // and their sum of squares about it
  real<lower=0> pivot;                   // the depth at which theta[1] and theta[4] hold
  real<lower=0, upper=1> weight;         // below 1 only when a prior is being made
  vector[7] prior_mean;
  cholesky_factor_cov[7] prior_factor;
}
parameters {
  vector[7] z;
}
transformed parameters {
  // 1 mean over spread; 2 log of its fall; 3 log of the depth where the curve bends;
  // 4 log spread; 5 log of its fall; 6 and 7 how 1 and 4 grow as seasons are played.
  vector[7] theta = prior_mean + prior_factor * z;
}
model {
  real bend = exp(theta[3]);
  vector[G] lateness = (1 + bend / pivot) * log((depth + bend) / (pivot + bend));
  vector[G] height = theta[1] - exp(theta[2]) * lateness + theta[6] * log_played;
  vector[G] log_spread = theta[4] - exp(theta[5]) * lateness + theta[7] * log_played;
  vector[G] precision = exp(-log_spread);

  z ~ std_normal();
  target += weight * (dot_product(zeros, log(erfc(height / sqrt2()) + 1e-300))
                      - dot_product(count, log_spread + square(average .* precision - height) / 2)
                      - dot_product(squares, square(precision)) / 2);
}
