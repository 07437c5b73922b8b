ird_rd_emcm:
  name: IRD+RD-EMCM
  about: RD-EMCM from the first rows of IRD
  _target_: alr.samplers.committee.RDEMCM
  committee_size: 4
  start:
    _target_: alr.samplers.ird.IRD
