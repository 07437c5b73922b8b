# @package _global_
# docs/multilabel-study.md explains each setting.
study:
  name: multilabel
  about: Ge and Huang's multi-label study on two sets and one split (needs PyTorch)
  report: multilabel
  loader: alr.multilabel.study.user_files.read_file

repeats: 1
test_share: 0.2
labelled_share: 0.05
avoid_test_rows: 0
no_ablations_on: []
if_missing: generate

protocol:
  _target_: alr.multilabel.study.protocol.FewLabels
  test_share: ${test_share}
  labelled_share: ${labelled_share}
  avoid_test_rows: ${avoid_test_rows}
  no_ablations_on: ${no_ablations_on}

dataset:
  corel5k: &set
    loader: alr.multilabel.study.paper_sets.load_paper_set
    name: corel5k
    if_missing: ${if_missing}
  rcv1_s1: {<<: *set, name: rcv1-s1}

method:
  prior: {name: Prior, _target_: alr.multilabel.Prior}
  ridge: {name: Ridge, _target_: alr.multilabel.Ridge, vary: [alpha], alpha: [10, 100]}
  logistic: {name: Logistic, _target_: alr.multilabel.Logistic, C: 1}
  kernel_ridge: {name: Kernel ridge, _target_: alr.multilabel.KernelRidge}
  dnn: {name: DNN, _target_: alr.multilabel.DNN}
  vime: {name: VIME, _target_: alr.multilabel.VIME}
  sdat: {name: SDAT, _target_: alr.multilabel.SDAT}
  cutmix: {name: CutMix, _target_: alr.multilabel.CutMix}
  scarf: {name: SCARF, _target_: alr.multilabel.SCARF}
  hiddenmix: {name: HiddenMix, _target_: alr.multilabel.HiddenMix}
  proposed: &proposed {name: Proposed, _target_: alr.multilabel.GeHuang}
  default: {name: Default, _target_: alr.multilabel.MultiLabelClassifier}
  without_da: {<<: *proposed, name: Proposed without DA, noise_rate: 0}
  without_na: {<<: *proposed, name: Proposed without NA, neighbours: 0}
  without_pl: {<<: *proposed, name: Proposed without pseudo-labels, pseudo_labels: none}
  temporal: {<<: *proposed, name: Proposed with temporal ensembling, pseudo_labels: temporal}
  # With Proposed itself (beta 1, 10 neighbours), these make the two sweeps.
  beta_sweep: {<<: *proposed, name: Proposed sweep, vary: [beta], beta: [0, 0.3, 3]}
  k_sweep: {<<: *proposed, name: Proposed sweep, vary: [neighbours], neighbours: [3, 30]}
