rs:
  name: RS
  about: Random sampling
  _target_: alr.samplers.rs.RS
