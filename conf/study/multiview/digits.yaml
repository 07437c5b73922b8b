# @package _global_
top: 50  # of about 54 test items in a class; every method gets nearly all of the top 20 right

dataset:
  digits: {loader: alr.multiview.study.loaders.digits}
