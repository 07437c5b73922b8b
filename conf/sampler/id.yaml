id:
  name: ID
  about: IRD without representativeness
  _target_: alr.samplers.ird.ID
  max_sweeps: 5
