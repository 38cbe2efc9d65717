// Who gets picked at one position: a Dirichlet regression on each contest's shares.
//
// The expected shares are a softmax of the features, and `precision` says how closely real ones
// follow. Shares are counted in whole parts, which makes the Dirichlet a Dirichlet-multinomial:
// it is then defined for the many players whom nobody picks, and is not ruled by them.
data {
  int<lower=1> players;
  int<lower=1> terms;
  int<lower=1> contests;
  // Each contest's players are consecutive rows.
  array[contests] int<lower=1> sizes;
  matrix[players, terms] features;
  array[players] int<lower=0> parts;
  // Contests of one week repeat each other, so they share one week's weight.
  vector<lower=0>[contests] weights;
  // A normal prior on the coefficients and the log of the precision, as a mean and a Cholesky
  // factor: vague at first, and the shipped posterior when a server adds its own contests.
  vector[terms + 1] prior_mean;
  matrix[terms + 1, terms + 1] prior_root;
  // A rough posterior in the same form. It changes only the coordinates that are sampled.
  vector[terms + 1] centre;
  matrix[terms + 1, terms + 1] scale;
}
parameters {
  vector[terms + 1] standard;
}
transformed parameters {
  vector[terms + 1] theta = centre + scale * standard;
}
model {
  vector[players] appeal = features * head(theta, terms);
  real precision = exp(theta[terms + 1]);
  int start = 1;
  for (c in 1 : contests) {
    vector[sizes[c]] alpha = precision * softmax(segment(appeal, start, sizes[c])) + 1e-9;
    target += weights[c] * dirichlet_multinomial_lupmf(segment(parts, start, sizes[c]) | alpha);
    start += sizes[c];
  }
  target += multi_normal_cholesky_lupdf(theta | prior_mean, prior_root);
}
