gsx_rd_emcm:
  name: GSx+RD-EMCM
  about: RD-EMCM from the first rows of GSx
  _target_: alr.samplers.committee.RDEMCM
  committee_size: 4
  start:
    _target_: alr.samplers.gsx.GSx
