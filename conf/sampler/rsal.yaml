rsal:
  name: RSAL
  about: The row of largest predicted residual
  _target_: alr.samplers.rsal.RSAL
