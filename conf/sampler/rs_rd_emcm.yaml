rs_rd_emcm:
  name: RS+RD-EMCM
  about: RD-EMCM from the first rows of RS
  _target_: alr.samplers.committee.RDEMCM
  committee_size: 4
  start:
    _target_: alr.samplers.rs.RS
