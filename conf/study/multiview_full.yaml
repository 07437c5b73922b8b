# @package _global_
defaults:
  - multiview
  - _self_
  - override multiview: null

study:
  name: multiview_full
  about: The three experiments of Yao, An and Song, on Corel-1000 and 13 scene categories

repeats: 10

dataset:
  corel: {loader: alr.multiview.study.loaders.corel}
  scene13: {loader: alr.multiview.study.loaders.scenes, views: [0, 1]}
