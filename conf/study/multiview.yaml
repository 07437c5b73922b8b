# @package _global_
# docs/multiview-study.md explains each setting.
defaults:
  - _self_
  - multiview: noisy_digits  # in a file of its own, so that multiview_full can leave it out

study:
  name: multiview
  about: Batches to label when items have several feature sets, on two views of noisy digits
  report: multiview
  loader: alr.multiview.study.user_files.from_file

repeats: 5
label_size: 50
batch_size: 50
label_sizes: [10, 20, 30, 40, 50]
batch_sizes: [10, 20, 30, 40, 50]
rounds: 8
top: 20
returned: [10, 20, 30, 40, 50, 60, 70, 80, 90, 100]
train_share: 0.7

protocol:
  _target_: alr.multiview.study.protocol.RelevanceFeedback
  label_size: ${label_size}
  batch_size: ${batch_size}
  label_sizes: ${label_sizes}
  batch_sizes: ${batch_sizes}
  rounds: ${rounds}
  top: ${top}
  returned: ${returned}
  train_share: ${train_share}

method:
  a1: {name: A1, _target_: alr.multiview.A1, C: 10}
  a2: {name: A2, _target_: alr.multiview.A2, C: 10}
  a3: {name: A3, _target_: alr.multiview.A3, C: 10, eta: 0.5}
  a4: {name: A4, _target_: alr.multiview.A4, C: 10, mu: 1}
  a5: {name: A5, _target_: alr.multiview.A5, C: 10, mu: 1, recency: 0.01}
  a6: {name: A6, _target_: alr.multiview.A6, C: 10, mu: 1, rule: conservative}
  a7: {name: A7, _target_: alr.multiview.A7, C: 10, mu: 1, rule: conservative, recency: 0.01}
  default: {name: Default, _target_: alr.multiview.AlignedSVM, C: 20, eta: 0.5}
  a4_scaled: {name: A4-scaled, _target_: alr.multiview.A4, C: 10, mu: 1/m}
  a7_agreed: {name: A7-agreed, _target_: alr.multiview.A7, C: 10, mu: 1, rule: agreed, recency: 0.01}
