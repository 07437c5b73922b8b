d_optimal:
  name: D-optimal
  about: The rows that pin down a linear model's weights best
  _target_: alr.samplers.optimal_design.DOptimal
  penalty: 0.1
