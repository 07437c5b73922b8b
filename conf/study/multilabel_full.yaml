# @package _global_
defaults:
  - multilabel
  - _self_

study:
  name: multilabel_full
  about: Ge and Huang's multi-label study on all their sets that can be had (needs PyTorch)

repeats: 5
time_limit: 86400
if_missing: download
no_ablations_on:
  [Corel16k-s1, delicious, iaprtc12, espgame, mirflickr, tmc2007, mediamill, bookmarks]

dataset:
  corel16k_s1: &set
    loader: alr.multilabel.study.paper_sets.load_paper_set
    name: Corel16k-s1
    if_missing: ${if_missing}
  delicious: {<<: *set, name: delicious}
  iaprtc12: {<<: *set, name: iaprtc12}
  espgame: {<<: *set, name: espgame}
  mirflickr: {<<: *set, name: mirflickr}
  tmc2007: {<<: *set, name: tmc2007}
  mediamill: {<<: *set, name: mediamill}
  bookmarks: {<<: *set, name: bookmarks}
