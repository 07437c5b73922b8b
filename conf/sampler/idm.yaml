idm:
  name: iDM
  about: iRDM without representativeness
  _target_: alr.samplers.irdm.IDM
  max_sweeps: 5
