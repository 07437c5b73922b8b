# @package _global_
defaults:
  - kernels_reduced
  - _self_

study:
  name: kernels_full
  about: The kernel study with the published splits, folds and grids; it needs a cluster

repeats: 50
most_repeats: {C: 30, D: 30, E: 30, F: 30}
folds: {B: 10, C: 5, D: 5, E: 10, F: 5}
tuning_rows: null
time_limit: 10000000

dataset:
  friedman: {rows: 80000}

method:
  smsd: {C: &costs 2^-2..2^12, beta: &betas 10^-4..10^1, zeta: &zetas [2, 4, 8, 16], epochs: 300}
  conv: {C: *costs, zeta: *zetas, epochs: 300}
  ufo: {C: *costs, beta: *betas, epochs: 300}
  lmc: {C: *costs}
  one_vs_one: {C: *costs, gamma: &gammas 2^-11..2^9}
  one_vs_rest: {estimator__C: *costs, estimator__gamma: *gammas}

  sk: &fixed {sigma: 2^-10..2^10, lam1: 10^-10..10^-1}
  nsk: *fixed
  skl: *fixed
  nskl: *fixed
  askl: {<<: *fixed, lam2: 10^-10..10^-1}

  krr: {<<: &d {sigma: 2^-3..2^4, lam: 10^-8..10^-1}, most_rows: 16000}
  krr_dc: *d
  krr_dc_u: *d
  krr_nystrom: *d
  krr_rf: *d
  krr_dc_rf: *d
  krr_dc_rf_u: *d

  no_graph: &ridge {sigma: 2^-15..2^15, lam_a: 2^-15..2^15}
  pcg: &e {<<: *ridge, lam_i: 2^-15..2^15}
  pcg_edges: *e
  pcg_paper: *e
  cg: *e
  laprls_exact: *e

  linear: &plain {tau_a: 10^-15..10^-6, rate: 10^1..10^5}
  graph_only: {<<: *plain, tau_i: 10^-15..10^-6}
  tail_only: &tail {<<: *plain, tau_s: 10^-10..10^-1, theta: [0.5, 0.6, 0.7, 0.8, 0.9]}
  ps3vt: {<<: *tail, tau_i: [0, 10^-15..10^-6], tau_s: [0, 10^-10..10^-1]}
