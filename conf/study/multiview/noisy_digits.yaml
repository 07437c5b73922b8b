# @package _global_
dataset:
  noisy_digits: {loader: alr.multiview.study.loaders.noisy_digits}
