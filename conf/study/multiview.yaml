# @package _global_
defaults:
  - multiview/common
  - _self_

study:
  name: multiview
  about: Batches to label when items have several feature sets, on two views of the digits

dataset:
  digits: {loader: alr.studies.multiview.loaders.digits}
