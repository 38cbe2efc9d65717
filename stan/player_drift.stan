// How one position's projections move. A projection is a level plus a passing matchup. Each week
// the level returns a little towards an anchor, and takes in news and part of the last surprise.
// For each gap of k weeks, the data are the cross products of (1, projection, surprise, projection
// k weeks on), each divided by the projection, since variances grow in step with it.
data {
  int<lower=1> K;
  vector<lower=0>[K] rows;
  array[K] matrix[4, 4] products;
  real<lower=0> noise;
  real<lower=0> typical;
}
parameters {
  real<lower=0, upper=1> persistence;
  real<lower=0> anchor;
  real<lower=0, upper=1> lasting_share;
  real<lower=0, upper=1> gain;
  real<lower=0> news;
  real<lower=0> matchup;
}
model {
  persistence ~ beta(30, 1.5);
  anchor ~ lognormal(log(0.8 * typical), 0.4);
  lasting_share ~ beta(4, 2);
  gain ~ beta(2, 30);
  news ~ lognormal(-3.5, 1.5);
  matchup ~ lognormal(-2.5, 1.5);

  real drifted = news;
  for (k in 1:K) {
    real slope = lasting_share * persistence ^ k;
    vector[4] error = [-anchor * (1 - slope), -slope, -gain * persistence ^ (k - 1), 1]';
    real spread = drifted + matchup * (1 + lasting_share * persistence ^ (2 * k));
    // Every game appears at all K gaps, so each gap counts for a Kth.
    target += -0.5 * (rows[k] * log(spread) + quad_form(products[k], error) / spread) / K;
    drifted = square(persistence) * drifted + news + square(gain) * noise;
  }
}
