ird:
  name: IRD
  about: Rows typical of their cluster and far from the hyperplane through the others
  _target_: alr.samplers.ird.IRD
  max_sweeps: 5
