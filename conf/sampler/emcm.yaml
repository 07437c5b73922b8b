emcm:
  name: EMCM
  about: The row expected to change a linear model most
  _target_: alr.samplers.committee.EMCM
  committee_size: 4
