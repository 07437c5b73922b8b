krr:
  name: krr
  about: Exact kernel ridge regression; with blocks=auto, divide and conquer
  _target_: alr.kernels.ridge.KRR
  sigma: null
  lam: null
  blocks: 1
