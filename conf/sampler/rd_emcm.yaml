rd_emcm:
  name: RD-EMCM
  about: EMCM within the largest cluster that has no label
  _target_: alr.samplers.committee.RDEMCM
  committee_size: 4
