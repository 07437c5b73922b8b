# @package _global_
defaults:
  - /dataset: [concrete, airfoil]
  - _self_

study:
  name: kernels
  about: Kernel selection and large-scale kernel learners, in a few minutes
  report: kernels
  loader: alr.kernels.study.user_files.from_file

repeats: 5
parts: [A, B, C, D, E, F]
folds: {B: 3, C: 1, D: 1, E: 3, F: 3}
tuning_rows: {B: 600, C: 600, D: 2000}
most_candidates: null
most_repeats: {}
task: null

protocol:
  _target_: alr.kernels.study.protocol.KernelStudy
  parts: ${parts}
  folds: ${folds}
  tuning_rows: ${tuning_rows}
  most_candidates: ${most_candidates}
  most_repeats: ${most_repeats}
  task: ${task}

dataset:
  wdbc: {loader: &shipped alr.kernels.study.loaders.shipped, source: wdbc, parts: A}
  iris: {loader: *shipped, source: iris, parts: B}
  wine: {loader: *shipped, source: wine, parts: BF}
  digits: {loader: *shipped, source: digits, parts: CF}
  digit_halves: {loader: alr.kernels.study.loaders.digit_halves, parts: F}
  friedman: {loader: alr.kernels.study.loaders.friedman, rows: 20000, parts: D}
  concrete: {loader: &embedded alr.kernels.study.loaders.embedded, parts: CE}
  airfoil: {loader: *embedded, parts: DE}
  # These are used if ALR_DATA_DIR holds them.
  heart: {loader: &supplied alr.kernels.study.loaders.supplied, parts: A}
  sonar: {loader: *supplied, parts: A}
  australian: {loader: *supplied, parts: A}
  glass: {loader: *supplied, parts: B}
  vehicle: {loader: *supplied, parts: F}
  segment: {loader: *supplied, parts: C}
  space_ga: {loader: *supplied, parts: CE}

# A list, or powers such as 2^-2..2^12, gives the values that validation chooses from.
method:
  sm: &a
    name: SM
    _target_: &method alr.kernels.study.method.TunedMethod
    part: A
    classifier: {_target_: alr.kernels.lssvm.LSSVM}
    most_rows: 5000
    criterion: sm
    lam: 1
  cv: {<<: *a, name: CV, criterion: cv}
  eloo: {<<: *a, name: ELOO, criterion: eloo}
  kta: {<<: *a, name: KTA, criterion: kta}
  ckta: {<<: *a, name: CKTA, criterion: ckta}
  fsm: {<<: *a, name: FSM, criterion: fsm}
  er: {<<: *a, name: ER, criterion: er}

  smsd: &b
    name: SMSD-MKL
    _target_: *method
    part: B
    classifier: {_target_: alr.kernels.mkl.MKL}
    most_rows: 4500
    method: smsd
    C: [10, 100, 1]
    beta: [0.001, 0.01]
    zeta: 2
    epochs: 50
  conv: {<<: *b, name: Conv-MKL, method: conv, beta: 0}
  ufo: {<<: *b, name: UFO-MKL, method: ufo, beta: 0.001}
  lmc:
    name: LMC
    _target_: *method
    part: B
    classifier: {_target_: sklearn.svm.LinearSVC, multi_class: crammer_singer, tol: 0.01}
    C: [0.25, 4, 32]
  one_vs_one:
    name: One-vs-One
    _target_: *method
    part: B
    classifier: {_target_: sklearn.svm.SVC}
    most_rows: 20000
    C: &costs [2, 32, 512]
    gamma: &gammas [0.015625, 0.125, 1, 8]
  one_vs_rest:
    name: One-vs-Rest
    _target_: *method
    part: B
    classifier:
      _target_: sklearn.multiclass.OneVsRestClassifier
      estimator: {_target_: sklearn.svm.SVC}
    most_rows: 20000
    estimator__C: *costs
    estimator__gamma: *gammas

  askl: &c
    name: ASKL
    _target_: *method
    part: C
    classifier: {_target_: alr.kernels.spectral.SpectralClassifier}
    regressor: {_target_: alr.kernels.spectral.SpectralRegressor}
    method: askl
    sigma: [0.1, 0.5, 2]
    rate: 0.01
    lam1: 1e-6
    lam2: 0.001
  sk: &fixed {<<: *c, name: SK, method: sk, sigma: [0.1, 0.3, 1, 3]}
  nsk: {<<: *fixed, name: NSK, method: nsk}
  skl: {<<: *c, name: SKL, method: skl}
  nskl: {<<: *c, name: NSKL, method: nskl}

  krr: &d
    name: KRR
    _target_: *method
    part: D
    regressor: {_target_: alr.kernels.ridge.KRR}
    most_rows: 4000
    sigma: [0.5, 1, 2, 4]
    lam: [0.001, 1e-4, 1e-5, 1e-6]
    blocks: 1
  krr_dc: &dc {<<: *d, name: KRR-DC, blocks: auto, most_rows: 50000}
  krr_dc_u: {<<: *dc, name: KRR-DC (unlabelled), unlabelled: true}
  krr_nystrom:
    <<: *d
    name: KRR-Nyström
    regressor: {_target_: alr.kernels.ridge.NystromKRR}
    most_rows: null
  krr_rf: &rf
    <<: *d
    name: KRR-RF
    regressor: {_target_: alr.kernels.ridge.RandomFeatureKRR}
    most_rows: null
  krr_dc_rf: {<<: *rf, name: KRR-DC-RF, blocks: auto}
  krr_dc_rf_u: {<<: *rf, name: KRR-DC-RF (unlabelled), blocks: auto, unlabelled: true}

  pcg: &e
    name: PCG (labelled)
    _target_: *method
    part: E
    regressor: {_target_: alr.kernels.laprls.LapRLS, centres: 0.1}
    tuned_as: {solver: pcg, preconditioner: edges}  # so that all solve the same problem
    most_rows: 30000
    solver: pcg
    preconditioner: labelled
    sigma: [0.5, 1, 2]
    lam_a: [0.1, 0.01, 0.001]
    lam_i: [0.1, 0.01, 0.001]
  pcg_edges: {<<: *e, name: PCG (edges), preconditioner: edges}
  pcg_paper: {<<: *e, name: PCG (paper), preconditioner: paper}
  cg: {<<: *e, name: CG, preconditioner: none}
  laprls_exact: {<<: *e, name: Exact LapRLS, solver: exact, most_rows: 8000}
  no_graph: {<<: *e, name: No graph, lam_i: 0}

  ps3vt: &f
    name: PS3VT
    _target_: *method
    part: F
    classifier: {_target_: alr.kernels.tail.TailClassifier}
    regressor: {_target_: alr.kernels.tail.TailRegressor}
    rate: [100, 1000]
    tau_a: 1e-6
    tau_i: [1e-8, 1e-6]
    tau_s: [1e-6, 0.003]
    theta: 0.5
  linear: {<<: *f, name: Neither term, tau_i: 0, tau_s: 0}
  tail_only: {<<: *f, name: Tail only, tau_i: 0}
  graph_only: {<<: *f, name: Graph only, tau_s: 0}
