irdm:
  name: iRDM
  about: Rows typical of their cluster and far from each other
  _target_: alr.samplers.irdm.IRDM
  max_sweeps: 5
