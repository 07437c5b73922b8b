svr:
  name: svr
  about: Support vector regression with a Gaussian kernel
  vary: [C]
  default: {C: 50}
  _target_: alr.regressors.svr.SVR
  C: [500, 50, 5]
  gamma: 0.01
