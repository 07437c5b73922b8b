ivr:
  name: IVR
  about: The rows that leave a Gaussian process least uncertain about the pool
  _target_: alr.samplers.ivr.IVR
