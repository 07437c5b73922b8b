irdm_rd_emcm:
  name: iRDM+RD-EMCM
  about: RD-EMCM from the first rows of iRDM
  _target_: alr.samplers.committee.RDEMCM
  committee_size: 4
  start:
    _target_: alr.samplers.irdm.IRDM
