ridge:
  name: ridge
  about: Ridge regression that standardises the labelled rows again, as MATLAB's does
  linear: true
  vary: [r]
  default: {r: 0.1}
  _target_: alr.regressors.ridge.Ridge
  r: [0.01, 0.1, 1]
