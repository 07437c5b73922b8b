igs:
  name: iGS
  about: The row farthest from the labelled ones in features and value
  _target_: alr.samplers.igs.IGS
  separate_minima: false
