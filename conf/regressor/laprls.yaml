laprls:
  name: laprls
  about: Laplacian-regularised least squares, which learns from the unlabelled pool too
  _target_: alr.kernels.laprls.LapRLS
  centres: null
  sigma: null
  lam_a: 0.03
  lam_i: 0.001
