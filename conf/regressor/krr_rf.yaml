krr_rf:
  name: krr_rf
  about: Kernel ridge regression on random Fourier features
  _target_: alr.kernels.ridge.RandomFeatureKRR
  features: 200
  sigma: null
  lam: null
  blocks: 1
