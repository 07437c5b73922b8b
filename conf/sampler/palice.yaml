palice:
  name: P-ALICE
  about: The best of several draws weighted by leverage
  _target_: alr.samplers.palice.PALICE
