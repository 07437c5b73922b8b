gp:
  name: gp
  about: A mixture of Gaussian processes that needs no tuning and gives intervals
  _target_: alr.regressors.gp.GP
