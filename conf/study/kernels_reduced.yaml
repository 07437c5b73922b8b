# @package _global_
defaults:
  - kernels
  - _self_

study:
  name: kernels_reduced
  about: The kernel study on all the published sets, with small grids

tuning_rows: {C: 1500}

dataset:
  a1a: &a {loader: alr.kernels.study.loaders.supplied, parts: A}
  a2a: *a
  anneal: {<<: *a, keep: [1, 2]}
  autos: {<<: *a, keep: [-2, -1]}
  breast-cancer: *a
  breast-w: *a
  bupa: *a
  colic: *a
  diabetes: *a
  german.numer: *a
  glass_2: {<<: *a, source: glass, keep: [1, 2]}
  hepatitis: *a
  ionosphere: *a
  labor: *a
  liver-disorders: {<<: *a, source: bupa}
  pima: {<<: *a, source: diabetes}
  segment_2: {<<: *a, source: segment, keep: [1, 2]}
  tic-tac-toe: *a
  vehicle_2: {<<: *a, source: vehicle, keep: [2, 3]}
  vote: *a
  wpbc: *a

  segment: {parts: BC}
  vehicle: {parts: BF}
  dna: {<<: *a, parts: BF}
  satimage: {<<: *a, parts: BCF}
  svmguide2: {<<: *a, parts: B}
  vowel: {<<: *a, parts: B}

  letter: {<<: *a, parts: CF}
  pendigits: {<<: *a, parts: CF}
  usps: {<<: *a, parts: CF}
  poker: {<<: *a, parts: C}
  shuttle: {<<: *a, parts: C}
  mnist: {<<: *a, parts: C}
  abalone: {<<: *a, parts: CE}
  cpusmall: {<<: *a, parts: CE}
  cadata: {<<: *a, parts: CD}
