krr_nystrom:
  name: krr_nystrom
  about: Kernel ridge regression on randomly drawn centres
  _target_: alr.kernels.ridge.NystromKRR
  centres: null
  sigma: null
  lam: null
  blocks: 1
