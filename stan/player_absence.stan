// Absences that last. Each week a player is fit, briefly out or out for long. The data count who
// is absent 0 to K - 1 weeks after holding each status, in groups of one position and standing.
// The first status is fit.
data {
  int<lower=1> P;
  int<lower=1> G;
  int<lower=2> S;
  int<lower=2> K;
  array[G] int<lower=1, upper=P> position;
  // The log of a group's level over its position's typical one.
  vector[G] standing;
  array[G] matrix<lower=0>[S, K] seen;
  array[G] matrix<lower=0>[S, K] absent;
}
transformed data {
  // One absence appears at several later gaps, so each of them counts for less than a whole.
  vector[K] weight = append_row(1, rep_vector(2.0 / K, K - 1));
  array[G] vector[S * K] out_count;
  array[G] vector[S * K] in_count;
  for (g in 1:G) {
    out_count[g] = to_vector(diag_post_multiply(absent[g], weight));
    in_count[g] = to_vector(diag_post_multiply(seen[g] - absent[g], weight));
  }
}
parameters {
  // On the logit scale: onset, the share of onsets that are long, the two rates of return, and the
  // slopes on standing of onset and of the long return. Lesser players also lose their place.
  vector[6] usual;
  array[P] vector[6] own;
  vector<lower=0, upper=1>[S - 1] out_now;
  vector<lower=0, upper=1>[S - 1] long_now;
}
model {
  usual ~ normal([-3, -1, 0, -3, 0, 0]', [1, 1, 0.5, 0.7, 1, 1]');
  for (p in 1:P) {
    own[p] ~ normal(usual, [0.5, 0.3, 0.3, 0.3, 1, 0.5]');
  }
  long_now ~ beta(2, 2);
  matrix[S, 3] states = append_row([1, 0, 0], append_col(append_col(
      1 - out_now, out_now .* (1 - long_now)), out_now .* long_now));

  for (g in 1:G) {
    vector[6] terms = own[position[g]];
    vector[4] rate = inv_logit(terms[1:4] + standing[g] * [terms[5], 0, 0, terms[6]]');
    matrix[3, 3] next_week = [[1 - rate[1], rate[1] * (1 - rate[2]), rate[1] * rate[2]],
                              [rate[3], 1 - rate[3], 0],
                              [rate[4], 0, 1 - rate[4]]];
    // The chance of being absent at each gap, from each of the three states.
    matrix[3, K] out_later;
    out_later[:, 1] = [1e-6, 1 - 1e-6, 1 - 1e-6]';
    for (k in 2:K) {
      out_later[:, k] = next_week * out_later[:, k - 1];
    }
    vector[S * K] missing = to_vector(states * out_later);
    target += dot_product(out_count[g], log(missing)) + dot_product(in_count[g], log1m(missing));
  }
}
