i_optimal:
  name: I-optimal
  about: The rows that leave a linear model least uncertain about the pool
  _target_: alr.samplers.optimal_design.IOptimal
  penalty: 0.1
