palice_rd_emcm:
  name: P-ALICE+RD-EMCM
  about: RD-EMCM from the first rows of P-ALICE
  _target_: alr.samplers.committee.RDEMCM
  committee_size: 4
  start:
    _target_: alr.samplers.palice.PALICE
